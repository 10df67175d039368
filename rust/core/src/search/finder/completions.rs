//! The ways to bring a setup's core up to a number of pieces, with others in the margin.

use super::collections::Collection;
use super::frame::Cells;
use super::orders::Orders;
use super::queues::{Block, NONE, Queues};
use super::setup::Setup;
use super::{MAX_BUILDS, too_many_builds};
use crate::cancel::Cancel;
use crate::error::Result;

pub(super) struct Completer<'a> {
    area: Setup<'a>,
    /// The queues, of which one must be able to play a build, and the set of them all. Without them,
    /// any order will do.
    queues: Option<(&'a Queues<'a>, Vec<Block>)>,
    wants_all: bool,
    orders: Orders<'a>,
    build: Vec<u32>,
    /// If it `wants_all`, the parts of each whole build in an order of play.
    pub found: Vec<Vec<u32>>,
}

impl<'a> Completer<'a> {
    pub fn new(area: Setup<'a>, queues: Option<&'a Queues<'a>>, wants_all: bool) -> Self {
        let (queues, orders) = (queues.map(|own| (own, own.all())), area.orders());
        Self { area, queues, wants_all, orders, build: Vec::new(), found: Vec::new() }
    }

    /// Whether `core` is part of a build of so many `pieces` that can be played.
    pub fn complete(
        &mut self,
        core: &[u32],
        pieces: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        let Setup { parts, collections, .. } = self.area;
        let own = || core.iter().map(|&number| &parts[number as usize]);
        let cells = own().fold(0, |cells, part| cells | part.cells);
        let collection = own().try_fold(0, |all, part| collections.with(all, part.kind));
        let (Some(collection), Some(left)) = (collection, pieces.checked_sub(core.len())) else {
            return Ok(false);
        };
        let others = (0..).zip(parts).filter(|(_, part)| part.cells & cells == 0);
        self.build = core.to_vec();
        self.add(
            &others.map(|(number, _)| number).collect::<Vec<_>>(),
            left,
            (cells, collection),
            cancel,
        )
    }

    /// Adds `left` of the `choices` to the build, which has these `cells` and this `collection`.
    fn add(
        &mut self,
        choices: &[u32],
        left: usize,
        (cells, collection): (Cells, Collection),
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        cancel.tick()?;
        if left == 0 {
            return self.take(cancel);
        }
        let mut has_any = false;
        for (index, &number) in choices.iter().enumerate() {
            let part = &self.area.parts[number as usize];
            if part.cells & cells == 0
                && let Some(next) = self.area.collections.with(collection, part.kind)
            {
                self.build.push(number);
                has_any |=
                    self.add(&choices[index + 1..], left - 1, (cells | part.cells, next), cancel)?;
                self.build.pop();
                if has_any && !self.wants_all {
                    break;
                }
            }
        }
        Ok(has_any)
    }

    /// Whether the build can be played. If so, it is kept.
    fn take(&mut self, cancel: &mut Cancel<'_>) -> Result<bool> {
        let Self { orders, queues, build, .. } = self;
        let can_be_played = orders.find(build, |_| true, cancel)?
            && queues.as_ref().is_none_or(|(queues, all)| {
                all.iter()
                    .enumerate()
                    .any(|(index, &some)| orders.covered(queues, index, some) != NONE)
            });
        if can_be_played && self.wants_all {
            self.found.push(orders.one_order(build));
        }
        match self.found.len() {
            ..=MAX_BUILDS => Ok(can_be_played),
            _ => Err(too_many_builds("make the margin smaller, or give fewer pieces")),
        }
    }
}

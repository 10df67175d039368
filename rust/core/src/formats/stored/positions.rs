//! Many positions, to and from their stored types.

use std::sync::Arc;

use super::games::restore_lock;
use super::setups::{restore_position, store_position};
use super::v3;
use super::values::{Store, invalid};
use crate::board::Grid;
use crate::error::Result;
use crate::position::{Descent, History, Positions, Stem};
use crate::rules::Rules;

pub(super) fn store_positions(positions: &Positions) -> v3::Positions {
    let store = |index| {
        let (stem, piece) = positions.locate(index);
        let Stem { position, lock, descent, history, .. } = stem.closed(piece);
        let History { root, totals, earned: [earned @ .., dug], discount, point } = history;
        v3::Line {
            position: store_position(&position),
            lock: lock.as_ref().map(Store::store),
            descent: descent.map(|last| (last.parent, last.holds, last.entered, last.eroded)),
            root,
            totals,
            earned,
            dug,
            discount,
            point,
        }
    };
    let (clearances, threads) = (positions.clearances, positions.threads);
    v3::Positions { lines: (0..positions.len()).map(store).collect(), clearances, threads }
}

pub(super) fn restore_positions(rules: &Arc<Rules>, stored: v3::Positions) -> Result<Positions> {
    let mut positions = Positions::new(rules.clone());
    (positions.clearances, positions.threads) = (stored.clearances, stored.threads);
    for line in stored.lines {
        let v3::Line { position, lock, descent, root, totals, earned, dug, discount, point } = line;
        let earned = std::array::from_fn(|index| earned.get(index).copied().unwrap_or(dug));
        let lock = lock.map(|lock| restore_lock(rules, lock)).transpose()?;
        let on_board = Grid::new(rules);
        if lock
            .is_some_and(|lock| !on_board.fits(lock.piece.shape(rules), lock.piece.x, lock.piece.y))
            || descent.is_some() && lock.is_none()
        {
            return Err(invalid("a last move is missing, or off the board"));
        }
        positions.push_stem(Stem {
            position: restore_position(rules, position)?,
            is_open: false,
            lock,
            descent: descent.map(|(parent, holds, entered, eroded)| {
                Descent::new(parent, holds, entered, eroded)
            }),
            history: History { root, totals, earned, discount, point },
        });
    }
    Ok(positions)
}

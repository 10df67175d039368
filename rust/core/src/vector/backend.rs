//! Which instructions the move generator uses, chosen at run time.

use std::sync::atomic::{AtomicU8, Ordering};

#[cfg(target_arch = "x86_64")]
use fearless_simd::u16x32;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use fearless_simd::{Level, Simd, u16x16, u32x8, u32x16};

use super::portable::Words;
use super::{Lanes, Plane};
use crate::error::{ErrorKind, Result};
use crate::named::{Named, named};

named! {
    /// A way to generate placements, slowest first. All give the same answers.
    Backend, "back end" {
        /// The plain search, one position at a time.
        Plain = "plain",
        /// The kernels, on ordinary integers.
        Portable = "portable",
        /// The kernels, with NEON.
        Neon = "neon",
        /// The kernels, with AVX2.
        Avx2 = "avx2",
        /// The kernels, with AVX-512 as in Ice Lake, Zen 4 and later.
        Avx512 = "avx512",
    }
}

/// The index in `Backend::ALL` of the back end in use; out of range until one is chosen.
static CURRENT: AtomicU8 = AtomicU8::new(u8::MAX);

/// Work that can be done on any type of plane.
pub(crate) trait Job {
    /// Does the work, or returns `false`, having done nothing, if the window is too small.
    /// It must be `#[inline(always)]` to be compiled with the plane's instructions.
    fn run<P: Plane>(&mut self, token: P::Token) -> bool;
}

/// Work on many boards at once.
pub(crate) trait LanesJob {
    type Output;

    /// Does the work with `Short` lanes of 16 rows and `Tall` ones of 32.
    fn run<Short: Lanes, Tall: Lanes<Token = Short::Token>>(
        self,
        token: Short::Token,
    ) -> Self::Output;
}

impl Backend {
    /// The environment variable that forces a back end.
    pub const VARIABLE: &str = "MINOKIT_BACKEND";

    /// The back ends that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|backend| match backend {
            Self::Plain | Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().is_some(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().is_some(),
            _ => false,
        })
    }

    /// The back end in use: the last one selected, or else the fastest.
    #[inline]
    pub fn current() -> Self {
        Self::ALL.get(usize::from(CURRENT.load(Ordering::Relaxed))).copied().unwrap_or_else(|| {
            let fastest = Self::available().last().unwrap_or(Self::Portable);
            CURRENT.store(fastest as u8, Ordering::Relaxed);
            fastest
        })
    }

    /// Uses the back end called `name` from now on. Refused if this CPU cannot run it.
    pub fn select(name: &str) -> Result<()> {
        let backend = Self::from_name(name)?;
        if Self::available().all(|available| available != backend) {
            let valid = Self::available().map(Self::name).collect::<Vec<_>>().join(", ");
            let message = format!("this CPU cannot run {}; choose from {valid}", backend.name());
            return Err(ErrorKind::Invalid.because(message));
        }
        CURRENT.store(backend as u8, Ordering::Relaxed);
        Ok(())
    }

    /// Selects the back end that [`Backend::VARIABLE`] names, if it is set and not empty.
    pub fn select_from_environment() -> Result<()> {
        match std::env::var_os(Self::VARIABLE).filter(|name| !name.is_empty()) {
            Some(name) => {
                Self::select(name.to_string_lossy().trim()).map_err(|e| e.at(Self::VARIABLE))
            }
            None => Ok(()),
        }
    }

    /// Runs `job` on the smallest plane that it accepts, and returns whether there was one. The plain
    /// back end has none.
    #[inline(always)]
    pub(crate) fn run(self, job: &mut impl Job) -> bool {
        let is_done = self.run_in_registers(job);
        is_done == Some(true)
            || self != Self::Plain && (is_done.is_none() && run_portably(job) || run_large(job))
    }

    /// Runs `job` with this back end's widest vectors. Under AVX2 short lanes take two registers, so
    /// that more boards share each branch.
    pub(crate) fn run_in_lanes<J: LanesJob>(self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        match (self, Level::new().as_avx512(), Level::new().as_avx2()) {
            (Self::Avx512, Some(simd), _) => return job.run::<u16x32<_>, u32x16<_>>(simd),
            (Self::Avx2, _, Some(simd)) => return job.run::<u16x32<_>, u32x8<_>>(simd),
            _ => {}
        }
        #[cfg(target_arch = "aarch64")]
        if let (Self::Neon, Some(simd)) = (self, Level::new().as_neon()) {
            return job.run::<u16x16<_>, u32x8<_>>(simd);
        }
        job.run::<Words<u16, 16>, Words<u32, 16>>(())
    }

    /// Runs scalar `work`, which must be `#[inline(always)]`, with AVX2 if this back end has that. The
    /// baseline x86-64 has no instruction that counts bits.
    #[inline(always)]
    pub(crate) fn tuned<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let (Self::Avx2 | Self::Avx512, Some(simd)) = (self, Level::new().as_avx2()) {
            return simd.vectorize(work);
        }
        work()
    }

    /// [`Backend::tuned`] for `work` on long arrays, which is worth another copy for the widest vectors.
    #[inline(always)]
    pub(crate) fn widest<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let (Self::Avx512, Some(simd)) = (self, Level::new().as_avx512()) {
            return simd.vectorize(work);
        }
        self.tuned(work)
    }

    /// Runs `job` on vector planes, and returns whether one accepted it; `None` if this back end
    /// has none here.
    #[inline(always)]
    fn run_in_registers(self, _job: &mut impl Job) -> Option<bool> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().map(|simd| run_with(simd, _job)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map(|simd| run_with(simd, _job)),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(|simd| run_with(simd, _job)),
            _ => None,
        }
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn run_with<S: Simd>(simd: S, job: &mut impl Job) -> bool {
    // Where 32 rows fit one register, 16 are no faster, and choosing costs a guess at a branch.
    let has_wide_registers = const { size_of::<S::u32s>() >= size_of::<u32x16<S>>() };
    (!has_wide_registers
        && simd.vectorize(
            #[inline(always)]
            || job.run::<u16x16<S>>(simd),
        ))
        || simd.vectorize(
            #[inline(always)]
            || job.run::<u32x16<S>>(simd),
        )
}

#[inline(never)]
fn run_portably(job: &mut impl Job) -> bool {
    job.run::<Words<u32, 16>>(())
}

#[inline(never)]
fn run_large(job: &mut impl Job) -> bool {
    job.run::<Words<u64, 32>>(())
}

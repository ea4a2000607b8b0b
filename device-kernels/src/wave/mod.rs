//! A wave (NVIDIA's warp): 32 or 64 consecutive threads of a block that exchange registers.
//!
//! Every lane of the wave that has not returned must make the same call; the CPU backend reports
//! it if they do not. For a part of a wave, use [`hip`](crate::hip)'s `_sync` names, which take a
//! mask. Reading from a lane that takes no part gives an unspecified value. A mask has bit `n`
//! for lane `n`, and a value is any `Pod` of up to 32 bytes.

mod combine;
pub(crate) mod reduction;
mod words;

use bytemuck::Pod;

pub use self::combine::{exclusive_scan, inclusive_scan, reduce, reduce_group};
pub(crate) use self::combine::{reduce_values, scan_groups};
use self::words::Words;
use crate::arch;

/// The lanes of the smaller wave. What works in groups of so many is the same at every wave size.
pub(crate) const GROUP: u32 = 32;

/// How many lanes a wave has: 32 or 64.
#[doc(alias = "warpSize")]
#[inline(always)]
pub fn size() -> u32 {
    arch::wave::size()
}

/// This thread's place in its wave.
#[doc(alias = "__lane_id")]
#[inline(always)]
pub fn lane() -> u32 {
    arch::wave::lane()
}

/// The lanes below this one, whether or not they take part.
#[doc(alias = "__lanemask_lt")]
#[inline(always)]
pub fn lanes_below() -> u64 {
    !(u64::MAX << lane())
}

/// The lanes of the wave above this one, whether or not they take part.
#[doc(alias = "__lanemask_gt")]
#[inline(always)]
pub fn lanes_above() -> u64 {
    Lanes::all().0 & (u64::MAX << 1) << lane()
}

/// How many of the lanes of `mask` are below this one. Of a [`ballot`], that is this lane's place
/// among those that voted true.
#[doc(alias("__mbcnt_lo", "__mbcnt_hi"))]
#[inline(always)]
pub fn count_below(mask: u64) -> u32 {
    arch::wave::count_below(mask)
}

/// A number for the compute unit (NVIDIA's multiprocessor) that runs this wave; on the CPU, for the
/// system thread. The numbers may have gaps, and a wave may be moved, so it is for profiling only.
#[doc(alias("__smid", "smid"))]
#[inline(always)]
pub fn compute_unit() -> u32 {
    arch::wave::compute_unit()
}

/// Waits for the wave's lanes, and orders their accesses to memory as [`block::barrier`] does those
/// of a block. No other operation of a wave orders memory.
///
/// [`block::barrier`]: crate::block::barrier
#[doc(alias = "__syncwarp")]
#[inline(always)]
#[track_caller]
pub fn barrier() {
    Lanes::all().barrier();
}

/// The lanes that run this call together. It waits for none, so any lane may call it alone.
#[doc(alias = "__activemask")]
#[inline(always)]
#[track_caller]
pub fn active_mask() -> u64 {
    arch::wave::active_mask()
}

/// The lanes whose `vote` is true.
#[doc(alias("__ballot", "__ballot64", "__ballot_sync"))]
#[inline(always)]
#[track_caller]
pub fn ballot(vote: bool) -> u64 {
    Lanes::all().ballot(vote)
}

/// Whether every lane's `vote` is true.
#[doc(alias("__all", "__all_sync"))]
#[inline(always)]
#[track_caller]
pub fn all(vote: bool) -> bool {
    ballot(!vote) == 0
}

/// Whether any lane's `vote` is true.
#[doc(alias("__any", "__any_sync"))]
#[inline(always)]
#[track_caller]
pub fn any(vote: bool) -> bool {
    ballot(vote) != 0
}

/// The `value` of lane `source`, taken modulo the wave size.
#[doc(alias("__shfl", "__shfl_sync"))]
#[inline(always)]
#[track_caller]
pub fn shuffle<T: Pod>(value: T, source: u32) -> T {
    Lanes::all().shuffle(value, source, size())
}

/// The `value` of the first lane that has not returned. On AMD the compiler then keeps one copy for
/// the whole wave.
#[doc(alias = "__hip_readfirstlane")]
#[inline(always)]
#[track_caller]
pub fn first<T: Pod>(value: T) -> T {
    Lanes::of(ballot(true)).read_first(value)
}

/// The `value` of the lane `delta` below this one, or this lane's own if there is none.
#[doc(alias("__shfl_up", "__shfl_up_sync"))]
#[inline(always)]
#[track_caller]
pub fn shuffle_up<T: Pod>(value: T, delta: u32) -> T {
    Lanes::all().read_near(value, Near::Below(delta))
}

/// The `value` of the lane `delta` above this one, or this lane's own if there is none.
#[doc(alias("__shfl_down", "__shfl_down_sync"))]
#[inline(always)]
#[track_caller]
pub fn shuffle_down<T: Pod>(value: T, delta: u32) -> T {
    Lanes::all().read_near(value, Near::Above(delta))
}

/// The `value` of lane `lane() ^ flip`, or this lane's own if there is none.
#[doc(alias("__shfl_xor", "__shfl_xor_sync"))]
#[inline(always)]
#[track_caller]
pub fn shuffle_xor<T: Pod>(value: T, flip: u32) -> T {
    Lanes::all().read_near(value, Near::Flipped(flip))
}

/// The lanes whose `value` has the same bits as this lane's.
#[doc(alias("__match_any", "__match_any_sync"))]
#[inline(always)]
#[track_caller]
pub fn match_any<T: Pod>(value: T) -> u64 {
    Lanes::all().match_any(value)
}

/// Whether every lane's `value` has the same bits.
#[doc(alias("__match_all", "__match_all_sync"))]
#[inline(always)]
#[track_caller]
pub fn match_all<T: Pod>(value: T) -> bool {
    Lanes::all().match_all(value)
}

/// A lane, as seen from the caller's. Where the wave has none such, it is the caller's own.
#[derive(Clone, Copy)]
pub(crate) enum Near {
    Below(u32),
    Above(u32),
    Flipped(u32),
}

impl Near {
    /// Its number, where a `width` cuts the wave into groups.
    #[inline(always)]
    pub fn lane(self, width: u32) -> u32 {
        let (own, within) = (lane(), width.wrapping_sub(1));
        match self {
            Self::Below(delta) if delta <= own & within => own - delta,
            Self::Above(delta) if delta <= !own & within => own + delta,
            // An earlier group may be read, and a later one not, as in HIP and CUDA.
            Self::Flipped(flip) if own ^ flip <= own | within => own ^ flip,
            _ => own,
        }
    }
}

/// The lanes that take part in an operation. A shuffle's `width`, a power of two, cuts the wave
/// into groups that each act as a wave of that size.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(u64);

impl Lanes {
    #[inline(always)]
    fn all() -> Self {
        Self(u64::MAX >> (64 - size()))
    }

    /// The caller's group, where `width` cuts the wave into groups.
    #[inline(always)]
    fn group(width: u32) -> Self {
        Self((u64::MAX >> (64 - width)) << (lane() & (size() - width)))
    }

    /// Those of `mask`, and always the caller: PTX leaves a mask without it undefined.
    #[inline(always)]
    pub fn of(mask: u64) -> Self {
        Self((mask | 1 << lane()) & Self::all().0)
    }

    #[inline(always)]
    #[track_caller]
    pub fn ballot(self, vote: bool) -> u64 {
        arch::wave::ballot(self.0, vote) & self.0
    }

    #[inline(always)]
    #[track_caller]
    fn read<T: Pod>(self, value: T, source: u32) -> T {
        let site = core::panic::Location::caller();
        Words::of(value)
            .map(|word| arch::wave::read(self.0, word, source % size(), site))
            .value()
    }

    #[inline(always)]
    #[track_caller]
    pub fn barrier(self) {
        arch::wave::barrier(self.0);
    }

    /// These must be all the lanes that make the call.
    #[inline(always)]
    #[track_caller]
    pub fn read_first<T: Pod>(self, value: T) -> T {
        let site = core::panic::Location::caller();
        Words::of(value)
            .map(|word| arch::wave::read_first(self.0, word, site))
            .value()
    }

    #[inline(always)]
    #[track_caller]
    fn read_near<T: Pod>(self, value: T, source: Near) -> T {
        let site = core::panic::Location::caller();
        Words::of(value)
            .map(|word| arch::wave::read_near(self.0, word, source, site))
            .value()
    }

    #[inline(always)]
    #[track_caller]
    pub fn shuffle<T: Pod>(self, value: T, source: u32, width: u32) -> T {
        let within = width.wrapping_sub(1);
        self.read(value, lane() & !within | source & within)
    }

    #[inline(always)]
    #[track_caller]
    pub fn shuffle_up<T: Pod>(self, value: T, delta: u32, width: u32) -> T {
        self.read(value, Near::Below(delta).lane(width))
    }

    #[inline(always)]
    #[track_caller]
    pub fn shuffle_down<T: Pod>(self, value: T, delta: u32, width: u32) -> T {
        self.read(value, Near::Above(delta).lane(width))
    }

    #[inline(always)]
    #[track_caller]
    pub fn shuffle_xor<T: Pod>(self, value: T, flip: u32, width: u32) -> T {
        self.read(value, Near::Flipped(flip).lane(width))
    }

    /// The lanes whose value is that of the first lane of `among`.
    #[inline(always)]
    #[track_caller]
    fn like_first<T: Pod>(self, value: T, among: u64) -> u64 {
        let first = self.read(value, among.trailing_zeros());
        self.ballot(Words::of(first).same_bits(Words::of(value)))
    }

    #[inline(always)]
    #[track_caller]
    pub fn match_any<T: Pod>(self, value: T) -> u64 {
        let (mut unmatched, mut own) = (self.ballot(true), 0);
        while unmatched != 0 {
            let group = self.like_first(value, unmatched);
            if group >> lane() & 1 != 0 {
                own = group;
            }
            // The first lane leaves in any case, so the loop ends even if lanes drop out.
            unmatched &= !group & (unmatched - 1);
        }
        own
    }

    #[inline(always)]
    #[track_caller]
    pub fn match_all<T: Pod>(self, value: T) -> bool {
        let present = self.ballot(true);
        self.like_first(value, present) == present
    }
}

//! Reductions and scans among the lanes of a wave.

use bytemuck::Pod;

use super::{GROUP, Lanes, Near, lane, shuffle_up, size};
use crate::unroll;

/// Combines the `value` of every lane, and gives all of them the result.
///
/// `combine` should be associative and commutative, as `+` and `math::fmax` are. Lanes that have
/// returned, or that a small block lacks, are left out. The order depends on the wave size, so
/// the rounding of a float sum does too; that of [`reduce_group`] does not.
#[doc(alias("__reduce_add_sync", "__reduce_min_sync", "__reduce_max_sync"))]
#[doc(alias("__reduce_and_sync", "__reduce_or_sync", "__reduce_xor_sync"))]
#[inline(always)]
#[track_caller]
pub fn reduce<T: Pod>(value: T, combine: impl Fn(T, T) -> T) -> T {
    let lanes = Lanes::all();
    let present = lanes.ballot(true);
    if present == lanes.0 {
        lanes.butterfly(value, size(), combine)
    } else {
        lanes.in_turn(value, present, combine)
    }
}

/// [`reduce`] within each group of `N` consecutive lanes, with the same bits at every wave size.
///
/// `N` is a power of two, up to 32. Each lane combines its value with that of the lane `N / 2` away,
/// then `N / 4` away, and so on. A group that lacks a lane combines the others from first to last.
/// In a wave of 64, each half may make the call without the other.
///
/// ```
/// use device_kernels::prelude::*;
///
/// /// The sum of each row of 8.
/// #[kernel]
/// pub fn row_sums(values: &[f32], mut sums: Out<f32, PerGroup<8>>) {
///     let own = values.get(thread::index().get()).copied().unwrap_or(0.0);
///     let sum = wave::reduce_group::<8, _>(own, |a, b| a + b);
///     if let Some(slot) = sums.get_mut() {
///         *slot = sum;
///     }
/// }
/// ```
///
/// ```compile_fail,E0080
/// device_kernels::wave::reduce_group::<64, _>(1.0, f32::max);
/// ```
#[doc(alias("tiled_partition", "WarpReduce"))]
#[inline(always)]
#[track_caller]
pub fn reduce_group<const N: usize, T: Pod>(value: T, combine: impl Fn(T, T) -> T) -> T {
    let width = const {
        assert!(
            N.is_power_of_two() && N <= GROUP as usize,
            "a group of lanes is a power of two, up to 32; `block::reduce` combines more threads"
        );
        N as u32
    };
    // On NVIDIA an exchange is one instruction only if its mask is the whole wave.
    let (widest, own) = (Lanes::group(GROUP), Lanes::group(width));
    let present = widest.ballot(true);
    if present == widest.0 {
        widest.butterfly(value, width, combine)
    } else if width < GROUP && present & own.0 == own.0 {
        own.butterfly(value, width, combine)
    } else {
        own.in_turn(value, present & own.0, combine)
    }
}

/// What [`reduce_group`] gives the first of 32 lanes, where those that are there have these `values`.
#[inline]
pub(crate) fn reduce_values<T: Pod>(values: &mut [T], combine: impl Fn(T, T) -> T) -> T {
    let Ok(values) = <&mut [T; GROUP as usize]>::try_from(&mut *values) else {
        return values[1..].iter().copied().fold(values[0], combine);
    };
    for away in (0..GROUP.ilog2()).rev().map(|step| 1 << step) {
        for lane in 0..away {
            values[lane] = combine(values[lane], values[lane + away]);
        }
    }
    values[0]
}

/// Gives each lane the combination of the values up to and including its own.
///
/// `combine(earlier, later)` should be associative. Each lane takes in what the lane 1 below it has,
/// then what the lane 2 below has by then, then 4, and so on (Kogge-Stone). Lanes that have returned
/// are not counted. Where a wave ends depends on its size; [`block::inclusive_scan`] does not.
///
/// [`block::inclusive_scan`]: crate::block::inclusive_scan
#[doc(alias("WarpScan", "prefix_sum"))]
#[inline(always)]
#[track_caller]
pub fn inclusive_scan<T: Pod>(value: T, combine: impl Fn(T, T) -> T) -> T {
    scan_among(Lanes::all().ballot(true), value, combine)
}

/// Gives each lane what [`inclusive_scan`] gives the one before it. The first gets `identity`, which
/// is combined with nothing.
#[inline(always)]
#[track_caller]
pub fn exclusive_scan<T: Pod>(value: T, identity: T, combine: impl Fn(T, T) -> T) -> T {
    let present = Lanes::all().ballot(true);
    let inclusive = scan_among(present, value, combine);
    let earlier = present & super::lanes_below();
    let before = Lanes::all().read(inclusive, last_of(earlier));
    if earlier == 0 { identity } else { before }
}

/// An inclusive scan in each group of `width` lanes, of which none may be missing before another.
#[inline(always)]
#[track_caller]
pub(crate) fn scan_groups<T: Pod>(mut value: T, width: u32, combine: impl Fn(T, T) -> T) -> T {
    for step in 0..width.ilog2() {
        unroll::fully();
        let earlier = shuffle_up(value, 1 << step);
        if lane() & (width - 1) >= 1 << step {
            value = combine(earlier, value);
        }
    }
    value
}

/// An inclusive scan of the lanes that are `present`, as if they stood side by side.
#[inline(always)]
#[track_caller]
fn scan_among<T: Pod>(present: u64, mut value: T, combine: impl Fn(T, T) -> T) -> T {
    let has_no_gap = present & present.wrapping_add(1) == 0;
    if has_no_gap {
        return scan_groups(value, size(), combine);
    }
    // Pointer jumping: the source of a lane's source is twice as many present lanes below it.
    let (lanes, earlier) = (Lanes::all(), present & super::lanes_below());
    let mut source = last_of(earlier);
    for step in 0..size().ilog2() {
        unroll::never();
        let of_source = lanes.read(value, source);
        source = lanes.read(source, source);
        if earlier.count_ones() >= 1 << step {
            value = combine(of_source, value);
        }
    }
    value
}

/// The highest of `lanes`, or 0 if there is none.
#[inline(always)]
fn last_of(lanes: u64) -> u32 {
    (lanes | 1).ilog2()
}

impl Lanes {
    /// Reduces those of these lanes that have not returned, in an order that depends on them alone:
    /// a butterfly if they are a whole group, as in [`reduce_group`], and otherwise first to last.
    #[inline(always)]
    #[track_caller]
    pub(super) fn reduce<T: Pod>(self, mut value: T, combine: impl Fn(T, T) -> T) -> T {
        let present = self.ballot(true);
        let count = present.count_ones();
        if !count.is_power_of_two() || present != Self::group(count).0 {
            return self.in_turn(value, present, combine);
        }
        for step in (0..size().ilog2()).rev() {
            unroll::fully();
            if 1 << step < count {
                value = combine(value, self.read_near(value, Near::Flipped(1 << step)));
            }
        }
        value
    }

    /// Reduces each group of `width`. All of these lanes must be there.
    #[inline(always)]
    #[track_caller]
    fn butterfly<T: Pod>(self, mut value: T, width: u32, combine: impl Fn(T, T) -> T) -> T {
        for step in (0..width.ilog2()).rev() {
            unroll::fully();
            value = combine(value, self.read_near(value, Near::Flipped(1 << step)));
        }
        value
    }

    /// Reduces the lanes that are `present`, from first to last. A butterfly would read the others.
    #[inline(always)]
    #[track_caller]
    fn in_turn<T: Pod>(self, value: T, mut present: u64, combine: impl Fn(T, T) -> T) -> T {
        let mut result = self.read(value, present.trailing_zeros());
        loop {
            unroll::never();
            present &= present.wrapping_sub(1);
            if present == 0 {
                return result;
            }
            result = combine(result, self.read(value, present.trailing_zeros()));
        }
    }
}

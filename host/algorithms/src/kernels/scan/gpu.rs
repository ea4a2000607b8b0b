//! Prefix sums in one pass over memory, by blocks of many threads.
//!
//! A thread loads and stores vectors that lie a block apart. Only their totals go through shared
//! memory, to the thread that sums a row of neighbouring ones.

use core::array::from_fn;

use device_kernels::prelude::*;
use device_kernels::vector::Lane;

use super::look_back::{Board, GROUP, Runs, butterfly};
use super::order::{Additive, Bounds, Tree};
use crate::kernels::access::{THREADS, load, store};

/// The vectors of 16 bytes that a thread holds.
const VECTORS: usize = 8;

/// What a block scans.
pub const TILE_BYTES: usize = THREADS * VECTORS * 16;

const GROUPS: usize = THREADS / GROUP;

/// The place of a vector's sum in shared memory. The gaps keep a row's reads off each other's banks.
#[inline(always)]
const fn place(vector: usize) -> usize {
    vector + vector / 32
}

struct Scratch<'a, T> {
    drawn: Shared<'a, [u32; 1]>,
    /// Each vector's total, and later the sum of all before it. The tile's end comes last.
    of_vectors: Shared<'a, [T; place(THREADS * VECTORS) + 1]>,
    of_groups: Shared<'a, [T; GROUPS]>,
    runs: Shared<'a, Runs<T>>,
}

/// Turns the vectors' totals into their starts. This holds barriers.
#[inline(always)]
fn scan_totals<T: Additive>(tile: usize, board: Board, scratch: &Scratch<T>) {
    let own = thread::index_in_block();
    let (group, lane, first) = (own / GROUP, own % GROUP, place(own * VECTORS));
    // Each tree is read again after the look-back: kept in registers, it would leave room for three
    // blocks on a multiprocessor, not four.
    let row = || Tree::<T, VECTORS>::new(from_fn(|at| scratch.of_vectors.get(first + at)));
    let groups = || Tree::<T, GROUPS>::new(from_fn(|at| scratch.of_groups.get(at)));
    let (of_group, neighbours) = butterfly(row().total());
    if lane == 0 {
        scratch.of_groups.set(group, of_group);
    }
    block::barrier();

    let Bounds { mut start, end } = board.bounds(tile, groups().total(), &scratch.runs);
    for (at, of_group) in groups().starts(start).into_iter().enumerate() {
        unroll::fully();
        if at == group {
            start = of_group;
        }
    }
    for (step, &neighbour) in neighbours.iter().enumerate().rev() {
        unroll::fully();
        if lane >> step & 1 == 1 {
            start = start.plus(neighbour);
        }
    }
    for (at, start) in row().starts(start).into_iter().enumerate() {
        scratch.of_vectors.set(first + at, start);
    }
    if own == 0 {
        scratch.of_vectors.set(place(THREADS * VECTORS), end);
    }
}

/// # Safety
/// As for [`scan_by_blocks`].
#[cfg_attr(any(target_arch = "amdgpu", target_arch = "nvptx64"), inline(always))]
unsafe fn scan_tile<T: Additive + Lane<N>, const N: usize>(
    values: &[T],
    is_inclusive: bool,
    sums: *mut T,
    board: Board,
    scratch: Scratch<T>,
) {
    let (tile, own) = (board.draw(&scratch.drawn), thread::index_in_block());
    let first = (tile * THREADS * VECTORS + own) * N;
    let mut trees = [Tree::new([T::NOTHING; N]); VECTORS];
    for (k, vector) in load::<T, N, VECTORS>(values, first, T::NOTHING)
        .into_iter()
        .enumerate()
    {
        unroll::fully();
        trees[k] = Tree::new(vector);
        scratch
            .of_vectors
            .set(place(own) + place(k * THREADS), trees[k].total());
    }
    block::barrier();
    scan_totals(tile, board, &scratch);
    block::barrier();

    let mut prefixes = [[T::NOTHING; N]; VECTORS];
    for (k, tree) in trees.iter().enumerate() {
        unroll::fully();
        let start_of = |vector| scratch.of_vectors.get(place(vector) + place(k * THREADS));
        let (start, end) = (start_of(own), start_of(own + 1));
        prefixes[k] = tree.prefixes(Bounds { start, end }, is_inclusive);
    }
    if first == 0 && !is_inclusive {
        prefixes[0][0] = T::zeroed();
    }
    // SAFETY: there is a sum for each value, and these are the places that this thread has loaded.
    unsafe {
        store(
            sums.wrapping_add(first),
            values.len().saturating_sub(first),
            prefixes,
        )
    };
}

/// # Safety
/// `sums` must have room for as many as there are `values`, and the `board` must be all zeros.
#[kernel(T = [f32, f64, u32, u64], block = THREADS)]
#[allow(clippy::too_many_arguments, reason = "half of them are shared memory")]
pub unsafe fn scan_by_blocks<T: Additive>(
    values: &[T],
    is_inclusive: bool,
    sums: *mut T,
    board: &[Atomic<u64>],
    drawn: Shared<[u32; 1]>,
    of_vectors: Shared<[T; place(THREADS * VECTORS) + 1]>,
    of_groups: Shared<[T; GROUPS]>,
    runs: Shared<Runs<T>>,
) {
    let scratch = Scratch {
        drawn,
        of_vectors,
        of_groups,
        runs,
    };
    // SAFETY: the terms are the same.
    unsafe {
        if const { size_of::<T>() == 8 } {
            scan_tile::<T, 2>(values, is_inclusive, sums, Board(board), scratch);
        } else {
            scan_tile::<T, 4>(values, is_inclusive, sums, Board(board), scratch);
        }
    }
}

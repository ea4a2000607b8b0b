//! Memory that the threads of a block share.

mod position;

use core::marker::PhantomData;

use bytemuck::Pod;

use self::position::Position;
use crate::arch::{racy, watch};
use crate::vector::{Lane, Vector};

/// Shared memory, declared as a kernel parameter. Its contents start unspecified.
///
/// `Shared<[T; N]>` takes no argument at the launch; `Shared<[T]>` takes its length.
///
/// A [`barrier`](crate::block::barrier) must stand between one thread's write of an element and
/// any other thread's use of it, before or after. Without one the values are unspecified, though
/// nothing is undefined, and the CPU backend fails the launch with both places in the source.
/// [`atomics`](Self::atomics) need none among themselves.
///
/// ```
/// use device_kernels::prelude::*;
///
/// /// Transposes each 16 by 16 tile in place, with blocks of that size.
/// #[kernel]
/// pub fn flip(tile: Shared<[[f32; 17]; 16]>, mut matrix: Out<f32, Tiles>) {
///     for ([x, y], value) in matrix.iter_mut() {
///         tile.set([x % 16, y % 16], *value);
///     }
///     block::barrier();
///     for ([x, y], value) in matrix.iter_mut() {
///         *value = tile.get([y % 16, x % 16]);
///     }
/// }
/// ```
#[doc(alias = "__shared__")]
pub struct Shared<'a, A: ?Sized> {
    memory: *mut A,
    block: PhantomData<&'a ()>,
}

/// `[T; N]` or `[T]`. It cannot be named outside this crate.
pub trait Elements {
    type Element: Pod;

    fn len(memory: *mut Self) -> usize;
}

impl<T: Pod, const N: usize> Elements for [T; N] {
    type Element = T;

    #[inline(always)]
    fn len(_: *mut Self) -> usize {
        N
    }
}

impl<T: Pod> Elements for [T] {
    type Element = T;

    #[inline(always)]
    fn len(memory: *mut Self) -> usize {
        memory.len()
    }
}

impl<T: Pod, A: Elements<Element = T> + ?Sized> Shared<'_, A> {
    /// # Safety
    /// `memory` must be the block's own, aligned to 16 bytes, and live while the kernel runs.
    #[inline(always)]
    pub(crate) unsafe fn new(memory: *mut A) -> Self {
        Self {
            memory,
            block: PhantomData,
        }
    }

    /// How many elements there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        A::len(self.memory)
    }

    /// Whether there are no elements.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The address of the first element.
    #[inline(always)]
    pub fn as_ptr(&self) -> *mut T {
        self.memory.cast()
    }

    /// Reads the element at `position`. Panics if that is out of bounds.
    ///
    /// A position is a `usize`. In `[[T; W]; H]` it may also be `[x, y]`, for column `x` of row
    /// `y`, and in `[[[T; W]; H]; D]` it may be `[x, y, z]`.
    #[inline(always)]
    #[track_caller]
    pub fn get<P: Position<A>>(&self, position: P) -> P::Element {
        let address = self.locate::<P, P::Element>(position, 1);
        watch::read(address, 1);
        // SAFETY: the element exists, and no safe access to it is a plain one.
        unsafe { racy::load(address) }
    }

    /// Writes the element at `position`, which is as for [`get`](Self::get). Panics if that is out
    /// of bounds.
    #[inline(always)]
    #[track_caller]
    pub fn set<P: Position<A>>(&self, position: P, value: P::Element) {
        let address = self.locate::<P, P::Element>(position, 1);
        watch::write(address, 1);
        // SAFETY: as in `get`.
        unsafe { racy::store(address, value) }
    }

    /// Reads `N` elements of a row at once, from `position` on: `let v: f32x4 = tile.get_vector([x, y])`.
    ///
    /// Panics if they are out of bounds, or not aligned as the [`Vector`] is. They are aligned if
    /// `x` and the length of a row are multiples of `N`.
    #[inline(always)]
    #[track_caller]
    pub fn get_vector<E: Lane<N>, const N: usize>(
        &self,
        position: impl Position<A, Element = E>,
    ) -> Vector<E, N> {
        let address = self.locate::<_, Vector<E, N>>(position, N);
        watch::read(address, N);
        // SAFETY: as in `get`, and the vector is aligned.
        unsafe { racy::load_vector(address) }
    }

    /// Writes `N` elements of a row at once. Panics where [`get_vector`](Self::get_vector) does.
    #[inline(always)]
    #[track_caller]
    pub fn set_vector<E: Lane<N>, const N: usize>(
        &self,
        position: impl Position<A, Element = E>,
        value: Vector<E, N>,
    ) {
        let address = self.locate::<_, Vector<E, N>>(position, N);
        watch::write(address, N);
        // SAFETY: as in `get`, and the vector is aligned.
        unsafe { racy::store_vector(address, value) }
    }

    /// The address of a `run` of elements that exist, and that are aligned as the `Whole` of them.
    #[inline(always)]
    #[track_caller]
    fn locate<P: Position<A>, Whole>(&self, position: P, run: usize) -> *mut P::Element {
        let rank = position.rank(self.len(), run);
        if const { align_of::<Whole>() > align_of::<P::Element>() } {
            assert!(
                (rank * size_of::<P::Element>()).is_multiple_of(align_of::<Whole>()),
                "misaligned vector in shared memory: make x and the row's length multiples of its lanes"
            );
        }
        // SAFETY: the rank is within the memory.
        unsafe { self.memory.cast::<P::Element>().add(rank) }
    }

    /// [`get`](Self::get) for code that rules out races itself: the CPU backend does not watch it.
    ///
    /// # Safety
    /// A barrier must stand between this read and any other thread's write of the element.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn read(&self, index: usize) -> T {
        // SAFETY: the element exists, and the caller rules out a race.
        unsafe { self.locate::<usize, T>(index, 1).read() }
    }

    /// [`set`](Self::set) for code that rules out races itself: the CPU backend does not watch it.
    ///
    /// # Safety
    /// A barrier must stand between this write and any other thread's use of the element.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn write(&self, index: usize, value: T) {
        // SAFETY: the element exists, and the caller rules out a race.
        unsafe { self.locate::<usize, T>(index, 1).write(value) }
    }
}

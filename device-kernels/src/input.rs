//! Input that is read by coordinates: `[x, y]` or `[x, y, z]`, of which `x` varies fastest.
//!
//! ```
//! use device_kernels::prelude::*;
//!
//! #[kernel(block = [64, 4])]
//! pub fn smooth(u: Slice2<f32>, mut out: Out<f32, Tiles>) {
//!     for (at, slot) in out.iter_mut() {
//!         *slot = match u.around(at, 1) {
//!             Some(u) => 0.25 * (u[[-1, 0]] + u[[1, 0]] + u[[0, -1]] + u[[0, 1]]),
//!             None => u[at],
//!         };
//!     }
//! }
//! ```

use core::marker::PhantomData;
use core::ops::Index;
use core::slice;

use crate::axes::{Axes, Reach};

/// A row-major matrix that every thread may read. The launch passes `(&buffer, width)`.
pub type Slice2<'a, T> = SliceN<'a, T, 2>;

/// A volume that every thread may read. The launch passes `(&buffer, width, height)`.
pub type Slice3<'a, T> = SliceN<'a, T, 3>;

/// A [`Slice2`] or a [`Slice3`]. It has fewer than 2^31 rows, each of less than 2 GiB.
///
/// An index is checked along each axis, so a column past the width does not reach the next row.
#[derive(Clone, Copy)]
pub struct SliceN<'a, T, const D: usize> {
    axes: Axes<T, D>,
    borrow: PhantomData<&'a [T]>,
}

impl<'a, T, const D: usize> SliceN<'a, T, D> {
    /// # Safety
    /// `start` must hold elements of this `size` that nothing writes, within the limits.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(start: *const T, size: [usize; D]) -> Self {
        const { assert!(D == 2 || D == 3, "an input has two or three axes") };
        Self {
            // SAFETY: the caller says so.
            axes: unsafe { Axes::new(start.cast_mut(), &size) },
            borrow: PhantomData,
        }
    }

    /// How many elements lie along `x`.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.axes.side(0)
    }

    /// How many lie along `y`.
    #[inline(always)]
    pub fn height(&self) -> usize {
        self.axes.side(1)
    }

    /// All elements, row after row.
    #[inline(always)]
    pub fn as_slice(&self) -> &'a [T] {
        let len = (0..D).map(|axis| self.axes.side(axis)).product();
        // SAFETY: the buffer has that many.
        unsafe { slice::from_raw_parts(self.axes.start(), len) }
    }

    /// The element `at` these coordinates, or `None` outside.
    #[inline(always)]
    pub fn get(&self, at: [usize; D]) -> Option<&'a T> {
        // SAFETY: the element exists.
        Some(unsafe { &*self.axes.get(at)? })
    }

    /// The elements up to `radius` from `centre` along every axis, or `None` if any is outside.
    ///
    /// This is a stencil's test for the interior, and the only check that it then needs.
    #[inline(always)]
    pub fn around(&self, centre: [usize; D], radius: usize) -> Option<Around<'a, T, D>> {
        Some(Around {
            reach: self.axes.around(centre, radius)?,
            borrow: PhantomData,
        })
    }
}

impl<T> Slice3<'_, T> {
    /// How many elements lie along `z`.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.axes.side(2)
    }
}

impl<T, const D: usize> Index<[usize; D]> for SliceN<'_, T, D> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, at: [usize; D]) -> &T {
        // SAFETY: the element exists.
        unsafe { &*self.axes.element(at) }
    }
}

/// What [`SliceN::around`] gives. It is indexed by signed steps from the centre: `u[[-1, 0]]`.
///
/// A step beyond the radius panics. With constant steps and radius, that check costs nothing.
#[derive(Clone, Copy)]
pub struct Around<'a, T, const D: usize> {
    reach: Reach<T, D>,
    borrow: PhantomData<&'a [T]>,
}

impl<T, const D: usize> Index<[isize; D]> for Around<'_, T, D> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, steps: [isize; D]) -> &T {
        // SAFETY: every element within reach exists.
        unsafe { &*self.reach.element(steps) }
    }
}

//! How a kernel speaks to the host: a first panic, and printed lines.
//!
//! Each stream owns one [`Report`] in host memory that the device can write. Every kernel gets
//! its address as a hidden first argument, and the host reads it once the stream is idle.

use core::cell::UnsafeCell;
use core::sync::atomic::AtomicU32;

use bytemuck::{Pod, Zeroable};

/// The most lines that are kept between two waits for the stream.
pub const MAX_LINES: usize = 256;
/// The most values in one line.
const MAX_VALUES: usize = lockstep_macros::limit!(MAX_VALUES);
/// The most bytes in a [`Text`].
const MAX_TEXT: usize = lockstep_macros::limit!(MAX_TEXT);

/// All zeros is an empty report.
#[repr(C)]
pub struct Report {
    /// Nonzero once a thread has claimed `panic`.
    pub panicked: AtomicU32,
    /// How many of `lines` were claimed. It passes [`MAX_LINES`] when some were dropped.
    pub printed: AtomicU32,
    pub panic: UnsafeCell<Panic>,
    pub lines: [UnsafeCell<Line>; MAX_LINES],
}

/// Which thread panicked first, where and why.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Panic {
    pub block: [u32; 3],
    pub thread: [u32; 3],
    pub line: u32,
    pub column: u32,
    pub file: Text,
    /// Empty unless the message is a plain literal: formatting on a GPU would cost every kernel
    /// a deep stack.
    pub message: Text,
}

/// A line that the host will format: each NUL in `text` stands for the next of `values`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    pub text: Text,
    pub values: [Printed; MAX_VALUES],
}

/// A value and how to print it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Printed {
    pub bits: u64,
    /// `b'i'`, `b'u'`, `b'f'`, `b'b'` (bool) or `b'c'` (char).
    pub kind: u8,
    pub bytes: u8,
    pub style: Style,
}

/// The part of a format string between `:` and `}`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Style {
    /// Nonzero for `+`.
    pub plus: u8,
    /// Nonzero for `#`.
    pub alternate: u8,
    /// Nonzero for `0`.
    pub zero_padded: u8,
    pub width: u8,
    /// One more than the precision; 0 for none.
    pub precision: u8,
    /// `b'?'`, `b'x'`, `b'b'`, `b'e'`, or 0 for `Display`.
    pub notation: u8,
}

/// A short string, held in place. It may have been cut inside a character.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Text {
    len: u64,
    bytes: [u8; MAX_TEXT],
}

impl Text {
    /// Keeps the end of `text` if all of it does not fit: that is where a path names its file.
    #[inline(always)]
    pub(crate) fn set(&mut self, text: &str) {
        let excess = text.len().saturating_sub(MAX_TEXT);
        self.len = (text.len() - excess) as u64;
        for (slot, &byte) in self
            .bytes
            .iter_mut()
            .zip(text.as_bytes().iter().skip(excess))
        {
            *slot = byte;
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..MAX_TEXT.min(self.len as usize)]
    }
}

//! Arguments that differ from lane to lane, drawn evenly from a range.

use std::ops::Range;

use bytemuck::Pod;
use host::{Region, Result, Stream};
use lockstep_spec::{Interval, Type};

use super::agreement::scalar;
use super::arena::{Arena, WORD, Word};

/// The words that are drawn on the host. The device repeats them.
const TILE: usize = 4096;

/// Gives each of `threads` threads `count` values of each type, in a plane for each type.
/// The planes are returned as ranges of the arena's input; the unused ones are empty.
pub fn planes(
    arena: &mut Arena,
    threads: usize,
    count: usize,
    arguments: impl IntoIterator<Item = (Type, Interval)>,
) -> Result<[Range<usize>; 4]> {
    let (mut planes, mut start) = ([const { 0..0 }; 4], 0);
    for (seed, (ty, interval)) in arguments.into_iter().enumerate() {
        let words = threads * count * ty.bytes() / WORD;
        planes[seed] = start..start + words;
        start += words;

        let mut plane = arena.input.slice_mut(planes[seed].clone())?;
        let pattern = draw(ty, interval, words.min(TILE), seed as u64);
        tile(&arena.stream, &mut plane, &pattern)?;
    }
    Ok(planes)
}

/// Fills `region` with repeats of a `pattern` that fits in it. The device doubles what is there.
pub fn tile<T: Pod>(stream: &Stream, region: &mut Region<T>, pattern: &[T]) -> Result<()> {
    let (mut filled, len) = (pattern.len(), region.len());
    region.slice_mut(..filled)?.copy_from(pattern)?;
    while filled < len {
        let more = filled.min(len - filled);
        let (done, mut rest) = region.split_at_mut(filled)?;
        stream.copy(&*done.slice(..more)?, &mut rest.slice_mut(..more)?)?;
        filled += more;
    }
    Ok(())
}

fn draw(ty: Type, (low, high): Interval, words: usize, seed: u64) -> Vec<Word> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut drawn = vec![Word::from([0; 4]); words];
    for value in bytemuck::cast_slice_mut::<_, u8>(&mut drawn).chunks_mut(ty.bytes()) {
        let mut bits = 0;
        for shift in (0..ty.bits()).step_by(ty.lane().bits() as usize) {
            let lane = scalar(ty.lane()).nearest(low + (high - low) * random.f64());
            bits |= u128::from(lane) << shift;
        }
        value.copy_from_slice(&bits.to_le_bytes()[..ty.bytes()]);
    }
    drawn
}

//! Which host values fit which kernel parameters, and how they are packed into words.

use bytemuck::{NoUninit, Pod};
use device_kernels::Float;
use device_kernels::kernel::fields::Fields;
use device_kernels::kernel::layout::Layout;
use device_kernels::kernel::param::{
    Atomics, Input, Optional, Output, Plain, Pointer, SharedSlice, Slice, Struct, Total, Totals,
    Value,
};
use device_kernels::out::{self, Flat, Matrix, Partition, Volume};
use device_kernels::sum::Accumulator;
use lockstep_abi::limits::{MAX_SIDE, SHARED_ALIGNMENT};
use smallvec::SmallVec;

use crate::ordering::Access;
use crate::{Error, Region, Result, View};

/// A launch of a `#[kernel]` with up to this many words allocates nothing.
pub(crate) const FEW_WORDS: usize = 16;

/// What the driver is given for a launch.
#[derive(Clone, Default)]
pub(crate) struct Parameters {
    pub words: SmallVec<[u64; FEW_WORDS]>,
    /// The word at which each parameter of a loaded function starts. For a `#[kernel]` it stays
    /// empty, since each word is a parameter.
    pub starts: Vec<usize>,
}

/// The arguments of one launch. It cannot be named outside this crate, which seals the traits.
pub struct Packed<'a> {
    pub(crate) parameters: Parameters,
    pub(crate) accesses: SmallVec<[Access<'a>; 6]>,
    pub(crate) shared_bytes: usize,
    /// That of a `#[kernel]`.
    layout: Option<&'static Layout>,
}

impl<'a> Packed<'a> {
    #[inline]
    pub(crate) fn new(layout: Option<&'static Layout>) -> Self {
        Self {
            parameters: Parameters::default(),
            accesses: SmallVec::new(),
            shared_bytes: 0,
            layout,
        }
    }

    #[inline]
    pub(crate) fn word(&mut self, word: usize) {
        self.parameters.words.push(word as u64);
    }

    /// Appends `value` as whole words.
    fn bytes<T: NoUninit>(&mut self, value: &T) {
        for bytes in bytemuck::bytes_of(value).chunks(8) {
            let mut word = [0; 8];
            word[..bytes.len()].copy_from_slice(bytes);
            self.parameters.words.push(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn address<T: Pod>(&mut self, region: &'a Region<'_, T>, writes: bool) {
        self.word(region.address().expose_provenance());
        self.accesses.push(region.access(writes));
    }

    /// A kernel may write through a `*mut T`, however the buffer was borrowed.
    fn pointer<T: Pod>(&mut self, region: &'a Region<'_, T>) {
        let is_mutable = |layout: &Layout| layout.is_mutable_pointer(self.parameters.words.len());
        self.address(region, self.layout.is_some_and(is_mutable));
    }

    fn slice<T: Pod>(&mut self, region: &'a Region<'_, T>, writes: bool) {
        self.address(region, writes);
        self.word(region.len());
    }

    /// Appends the `given` sides of `len` elements, and the last side, which follows from them.
    #[inline]
    fn sides(&mut self, len: usize, given: &[usize]) -> Result<()> {
        const NAMES: [[&str; 2]; 2] = [["elements", "rows"], ["rows", "planes"]];
        let mut len = len;
        for (&size, [unit, parts]) in given.iter().zip(NAMES) {
            if !len.is_multiple_of(size) {
                return Err(Error::Indivisible {
                    len,
                    unit,
                    parts,
                    size,
                });
            }
            self.word(size);
            len = len.checked_div(size).unwrap_or(0);
        }
        self.word(len);
        Ok(())
    }

    /// Appends an optional buffer that is there.
    fn present<P>(&mut self, buffer: impl Argument<P> + 'a) -> Result<()> {
        self.word(1);
        buffer.pack(self)
    }

    /// Appends an optional buffer that is not there. The kernel may count on any address being
    /// aligned and not null, so it gets those of an empty buffer.
    fn absent(&mut self, alignment: usize, axes: usize) {
        self.word(0);
        self.word(alignment);
        (0..axes).for_each(|_| self.word(0));
    }

    fn input<T: Pod>(&mut self, region: &'a Region<'_, T>, given: &[usize]) -> Result<()> {
        self.address(region, false);
        must_be_narrow::<T>(region.len(), given)?;
        self.sides(region.len(), given)
    }

    fn output<T: Pod, P: Partition>(
        &mut self,
        region: &'a Region<'_, T>,
        given: &[usize],
    ) -> Result<()> {
        region.must_be_aligned(out::alignment::<T, P>())?;
        self.address(region, true);
        if P::IS_NARROW {
            must_be_narrow::<T>(region.len(), given)?;
        }
        self.sides(region.len(), given)
    }
}

/// Holds `len` elements, with the `given` width and perhaps height, to 32-bit coordinates.
fn must_be_narrow<T>(len: usize, given: &[usize]) -> Result<()> {
    let (width, height) = (given[0], given.get(1).copied().unwrap_or(0));
    let limit = MAX_SIDE;
    for (what, requested) in [
        (
            "bytes in a row",
            width.saturating_mul(size_of::<T>().max(1)),
        ),
        ("rows", len.checked_div(width).unwrap_or(0).max(height)),
    ] {
        if requested > limit {
            return Err(Error::Limit {
                what,
                requested,
                limit,
            });
        }
    }
    Ok(())
}

/// A value that fits the kernel parameter `P`. [`device_kernels::kernel::param`] has the table.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an argument for the kernel's `{P}`",
    note = "`&[T]` takes `&buffer`; `Out` and `&[Atomic<T>]` take `&mut buffer`, and `Sum<T>` that of one `Accumulator<T>`; a matrix takes `(buffer, width)` and a volume `(buffer, width, height)`, borrowed likewise; host data must be uploaded first",
    note = "an optional buffer takes `None`, `Some(&buffer)` or the argument alone, which a view must be; a struct `Name` takes `NameArguments {{ .. }}`"
)]
pub trait Argument<P> {
    #[doc(hidden)]
    fn pack<'a>(self, packed: &mut Packed<'a>) -> Result<()>
    where
        Self: 'a;
}

/// An argument of a [`Function`](crate::Function): a value laid out as in C, or a buffer, which
/// becomes one pointer. Only a buffer passed as `&mut` may be written.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be passed to a loaded function")]
pub trait FunctionArgument {
    #[doc(hidden)]
    fn pack<'a>(self, packed: &mut Packed<'a>) -> Result<()>
    where
        Self: 'a;
}

/// A table of `host type => how it is packed`.
macro_rules! packing {
    ($([$($generics:tt)*] $trait:path: $host:ty => |$value:pat_param, $packed:ident| $body:expr;)+) => {$(
        impl<$($generics)*> $trait for $host {
            fn pack<'a>(self, $packed: &mut Packed<'a>) -> Result<()> where Self: 'a {
                let $value = self;
                $body;
                Ok(())
            }
        }
    )+};
}

packing! {
    [T: Plain] Argument<Value<T>>: T => |value, packed| packed.bytes(&value);
    [T: Pod] Argument<Slice<T>>: &Region<'_, T> => |region, packed| packed.slice(region, false);
    [T: Pod] Argument<Slice<T>>: &View<'_, T> => |view, packed| packed.slice(view, false);
    [T: Pod] Argument<Atomics<T>>: &mut Region<'_, T> => |region, packed| packed.slice(region, true);
    [T: Float] Argument<Total<T>>: &mut Region<'_, Accumulator<T>> => |region, packed| {
        region.must_be_single()?;
        packed.address(region, true);
    };
    [T: Float] Argument<Totals<T>>: &mut Region<'_, Accumulator<T>> => |region, packed| packed.slice(region, true);
    [T: Pod] Argument<Input<T, 2>>: (&Region<'_, T>, usize) => |(region, width), packed| packed.input(region, &[width])?;
    [T: Pod] Argument<Input<T, 2>>: (&View<'_, T>, usize) => |(view, width), packed| packed.input(view, &[width])?;
    [T: Pod] Argument<Input<T, 3>>: (&Region<'_, T>, usize, usize) => |(region, width, height), packed| packed.input(region, &[width, height])?;
    [T: Pod] Argument<Input<T, 3>>: (&View<'_, T>, usize, usize) => |(view, width, height), packed| packed.input(view, &[width, height])?;
    [T: Pod, P: Partition<Shape = Flat>] Argument<Output<T, P>>: &mut Region<'_, T> =>
        |region, packed| packed.output::<T, P>(region, &[])?;
    [T: Pod, P: Partition<Shape = Matrix>] Argument<Output<T, P>>: (&mut Region<'_, T>, usize) =>
        |(region, width), packed| packed.output::<T, P>(region, &[width])?;
    [T: Pod, P: Partition<Shape = Volume>] Argument<Output<T, P>>: (&mut Region<'_, T>, usize, usize) =>
        |(region, width, height), packed| packed.output::<T, P>(region, &[width, height])?;
    [T: Pod] Argument<SharedSlice<T>>: usize => |len, packed| {
        let bytes = len.saturating_mul(size_of::<T>()).checked_next_multiple_of(SHARED_ALIGNMENT);
        packed.shared_bytes = packed.shared_bytes.saturating_add(bytes.unwrap_or(usize::MAX));
        packed.word(len);
    };
    [T: Pod] Argument<Pointer<T>>: &Region<'_, T> => |region, packed| packed.pointer(region);
    [T: Pod] Argument<Pointer<T>>: &View<'_, T> => |view, packed| packed.pointer(view);
    [T: Pod] Argument<Pointer<T>>: &mut Region<'_, T> => |region, packed| packed.address(region, true);
    [T] Argument<Pointer<T>>: *const T => |pointer, packed| packed.word(pointer.expose_provenance());
    [T] Argument<Pointer<T>>: *mut T => |pointer, packed| packed.word(pointer.expose_provenance());

    [T: Pod] FunctionArgument: &Region<'_, T> => |region, packed| packed.address(region, false);
    [T: Pod] FunctionArgument: &View<'_, T> => |view, packed| packed.address(view, false);
    [T: Pod] FunctionArgument: &mut Region<'_, T> => |region, packed| packed.address(region, true);
    [T] FunctionArgument: *const T => |pointer, packed| packed.word(pointer.expose_provenance());
    [T] FunctionArgument: *mut T => |pointer, packed| packed.word(pointer.expose_provenance());
    [T: Pod, const N: usize] FunctionArgument: [T; N] => |value, packed| packed.bytes(&value);
}

// An optional buffer may be passed as it is.
packing! {
    [T, A: Argument<Slice<T>>] Argument<Optional<Slice<T>>>: A => |buffer, packed| packed.present(buffer)?;
    [T, A: Argument<Atomics<T>>] Argument<Optional<Atomics<T>>>: A => |buffer, packed| packed.present(buffer)?;
    [T, const D: usize, A: Argument<Input<T, D>>] Argument<Optional<Input<T, D>>>: A => |buffer, packed| packed.present(buffer)?;
    [T, P, A: Argument<Output<T, P>>] Argument<Optional<Output<T, P>>>: A => |buffer, packed| packed.present(buffer)?;
}

/// A table of `marker: host type => alignment, axes`. Each marker takes an `Option` of one type only,
/// so that `None` needs no annotation.
macro_rules! optional {
    ($([$($generics:tt)*] $marker:ty: $host:ty => $alignment:expr, $axes:expr;)+) => {
        packing! {$(
            [$($generics)*] Argument<Optional<$marker>>: Option<$host> => |option, packed| match option {
                Some(buffer) => packed.present::<$marker>(buffer)?,
                None => packed.absent($alignment, $axes),
            };
        )+}
    };
}

optional! {
    [T: Pod] Slice<T>: &Region<'_, T> => align_of::<T>(), 1;
    [T: Pod] Atomics<T>: &mut Region<'_, T> => align_of::<T>(), 1;
    [T: Pod] Input<T, 2>: (&Region<'_, T>, usize) => align_of::<T>(), 2;
    [T: Pod] Input<T, 3>: (&Region<'_, T>, usize, usize) => align_of::<T>(), 3;
    [T: Pod, P: Partition<Shape = Flat>] Output<T, P>: &mut Region<'_, T> => out::alignment::<T, P>(), 1;
    [T: Pod, P: Partition<Shape = Matrix>] Output<T, P>: (&mut Region<'_, T>, usize) => out::alignment::<T, P>(), 2;
    [T: Pod, P: Partition<Shape = Volume>] Output<T, P>: (&mut Region<'_, T>, usize, usize) => out::alignment::<T, P>(), 3;
}

impl<Name: 'static, P, A: Fields<Name, Values: Arguments<P>>> Argument<Struct<Name, P>> for A {
    fn pack<'a>(self, packed: &mut Packed<'a>) -> Result<()>
    where
        Self: 'a,
    {
        Arguments::pack(self.into_values(), packed)
    }
}

macro_rules! function_scalars {
    ($($type:ty)+) => {
        packing! {$([] FunctionArgument: $type => |value, packed| FunctionArgument::pack([value], packed)?;)+}
    };
}

function_scalars!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize f32 f64);

/// A tuple with an [`Argument`] for each of the kernel parameters `P`.
#[diagnostic::on_unimplemented(
    message = "these arguments do not match the kernel's parameters",
    label = "expected a tuple for `{P}`",
    note = "a single argument is written `(argument,)`"
)]
pub trait Arguments<P> {
    #[doc(hidden)]
    fn pack<'a>(self, packed: &mut Packed<'a>) -> Result<()>
    where
        Self: 'a;
}

/// A tuple of [`FunctionArgument`]s. Pass a `Pod` struct as an array of one.
pub trait FunctionArguments {
    #[doc(hidden)]
    fn pack<'a>(self, packed: &mut Packed<'a>) -> Result<()>
    where
        Self: 'a;
}

/// Implements both traits for the tuple of these types and for every shorter one.
macro_rules! tuples {
    () => {
        packing! {
            [] Arguments<()>: () => |(), _packed| {};
            [] FunctionArguments: () => |(), _packed| {};
        }
    };
    ($(($value:ident $A:ident $P:ident))+) => {
        packing! {
            [$($P, $A: Argument<$P>),+] Arguments<($($P,)+)>: ($($A,)+) => |($($value,)+), packed| {
                $($value.pack(packed)?;)+
            };
            [$($A: FunctionArgument),+] FunctionArguments: ($($A,)+) => |($($value,)+), packed| {
                $(
                    packed.parameters.starts.push(packed.parameters.words.len());
                    $value.pack(packed)?;
                )+
            };
        }
        tuples!(shorter: $(($value $A $P))+);
    };
    (shorter: $first:tt $($rest:tt)*) => {
        tuples!($($rest)*);
    };
}

tuples! {
    (a A PA) (b B PB) (c C PC) (d D PD) (e E PE) (f F PF) (g G PG) (h H PH)
    (i I PI) (j J PJ) (k K PK) (l L PL) (m M PM) (n N PN) (o O PO) (p P PP)
}

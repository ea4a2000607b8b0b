//! The types that signatures are made of.

use core::fmt;

macro_rules! types {
    ($($variant:ident $name:literal $bits:literal,)+) => {
        /// The type of an argument or a result.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Type {
            $(#[doc = concat!("`", $name, "`")] $variant,)+
        }

        impl Type {
            /// The type that signatures spell as `name`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// How signatures spell it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The width of its bit pattern. An enumeration's pattern is its variant's number.
            #[inline]
            pub fn bits(self) -> u32 {
                match self {
                    $(Self::$variant => $bits,)+
                }
            }

            /// Its size in memory.
            pub fn bytes(self) -> usize {
                self.bits().div_ceil(8) as usize
            }
        }
    };
}

types! {
    Bool "bool" 1,
    I16 "i16" 16,
    U16 "u16" 16,
    I32 "i32" 32,
    U32 "u32" 32,
    I64 "i64" 64,
    U64 "u64" 64,
    CLong "c_long" 64,
    Fp4 "fp4" 4,
    Fp6 "fp6" 8,
    Fp8 "fp8" 8,
    E8m0 "e8m0" 8,
    F4e2m1 "f4e2m1" 8,
    F6e2m3 "f6e2m3" 8,
    F6e3m2 "f6e3m2" 8,
    F8e4m3 "f8e4m3" 8,
    F8e5m2 "f8e5m2" 8,
    F8e4m3fnuz "f8e4m3fnuz" 8,
    F8e5m2fnuz "f8e5m2fnuz" 8,
    F16 "f16" 16,
    Bf16 "bf16" 16,
    F32 "f32" 32,
    F64 "f64" 64,
    Fp4x2 "fp4x2" 8,
    Fp6x2 "fp6x2" 16,
    Fp8x2 "fp8x2" 16,
    F16x2 "f16x2" 32,
    Bf16x2 "bf16x2" 32,
    F32x2 "f32x2" 64,
    F64x2 "f64x2" 128,
    C32 "c32" 64,
    C64 "c64" 128,
    I16x2 "i16x2" 32,
    U16x2 "u16x2" 32,
    I8x4 "i8x4" 32,
    U8x4 "u8x4" 32,
    Sat "Sat" 1,
    Fp4Kind "Fp4Kind" 0,
    Fp6Kind "Fp6Kind" 1,
    Fp8Kind "Fp8Kind" 2,
    RoundMode "RoundMode" 2,
}

impl Type {
    /// The type of each half of a pair; any other type is its own lane. A complex number is a pair, and
    /// four bytes count as one unsigned integer.
    #[inline]
    pub fn lane(self) -> Self {
        match self {
            Self::Fp4x2 => Self::Fp4,
            Self::Fp6x2 => Self::Fp6,
            Self::Fp8x2 => Self::Fp8,
            Self::F16x2 => Self::F16,
            Self::Bf16x2 => Self::Bf16,
            Self::F32x2 | Self::C32 => Self::F32,
            Self::F64x2 | Self::C64 => Self::F64,
            Self::I16x2 => Self::I16,
            Self::U16x2 => Self::U16,
            scalar => scalar,
        }
    }

    /// Two for a pair, else one.
    #[inline]
    pub fn lanes(self) -> usize {
        if self.lane() == self { 1 } else { 2 }
    }

    /// Whether it is a float or a pair of floats.
    #[inline]
    pub fn is_float(self) -> bool {
        use Type::*;
        self.is_raw_float()
            || matches!(self, F4e2m1 | F6e2m3 | F6e3m2)
            || matches!(self, F8e4m3 | F8e5m2 | F8e4m3fnuz | F8e5m2fnuz)
            || matches!(self.lane(), F16 | Bf16 | F32 | F64)
    }

    /// Whether it is a float, or a pair of them, that HIP passes as an integer.
    #[inline]
    pub fn is_raw_float(self) -> bool {
        matches!(self.lane(), Self::Fp4 | Self::Fp6 | Self::Fp8 | Self::E8m0)
    }

    /// Whether it is a float of at most 16 bits, or a pair of them.
    pub fn is_small_float(self) -> bool {
        self.is_float() && self.lane().bits() <= 16
    }

    /// Whether it is a signed integer.
    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Self::I16 | Self::I32 | Self::I64 | Self::CLong)
    }

    /// Whether it is an integer, signed or not.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.is_signed()
            || matches!(
                self,
                Self::U16 | Self::U32 | Self::U64 | Self::I8x4 | Self::U8x4
            )
    }

    /// The names of the variants of an enumeration, as HIP numbers them. Otherwise empty.
    #[inline]
    pub fn variants(self) -> &'static [&'static str] {
        match self {
            Self::Sat => &["NOSAT", "SATFINITE"],
            Self::Fp4Kind => &["E2M1"],
            Self::Fp6Kind => &["E3M2", "E2M3"],
            Self::RoundMode => &["Nearest", "Zero", "PosInf", "MinInf"],
            Self::Fp8Kind => &["E4M3", "E5M2", "E4M3_FNUZ", "E5M2_FNUZ"],
            _ => &[],
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One parameter of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    /// Passed by value.
    Value(Type),
    /// `*mut T`: an out-parameter, or the location that an atomic updates.
    Mut(Type),
    /// `*const T`: an array whose length is the first argument.
    Const(Type),
}

impl Param {
    /// The type passed or pointed to.
    #[inline]
    pub fn ty(self) -> Type {
        let (Self::Value(ty) | Self::Mut(ty) | Self::Const(ty)) = self;
        ty
    }

    /// Whether the function writes to it.
    #[inline]
    pub fn is_out(self) -> bool {
        matches!(self, Self::Mut(_))
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(ty) => write!(f, "{ty}"),
            Self::Mut(ty) => write!(f, "*mut {ty}"),
            Self::Const(ty) => write!(f, "*const {ty}"),
        }
    }
}

/// The direction in which an exact function rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// To nearest, ties to even: `_rn`, and every name without a suffix.
    Nearest,
    /// Toward negative infinity: `_rd`.
    Down,
    /// Toward positive infinity: `_ru`.
    Up,
    /// Toward zero: `_rz`.
    Zero,
}

impl Rounding {
    /// Every direction, in the order of the variants.
    pub const ALL: [Self; 4] = [Self::Nearest, Self::Down, Self::Up, Self::Zero];

    /// The direction of a call: that of its `RoundMode`, if one of the `types` is that, or else `self`.
    pub fn in_call(self, types: &[Type], bits: &[u64]) -> Self {
        let mode = types.iter().position(|&ty| ty == Type::RoundMode);
        mode.map_or(self, |at| {
            [Self::Nearest, Self::Zero, Self::Up, Self::Down][bits[at] as usize]
        })
    }

    /// How HIP's names end.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Nearest => "_rn",
            Self::Down => "_rd",
            Self::Up => "_ru",
            Self::Zero => "_rz",
        }
    }
}

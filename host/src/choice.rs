//! Which device to use: the one that a user names, or the best that is there.

use std::env;
use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Once;

use crate::{Device, DeviceId, Error, Result, backend};

/// The least compute capability that kernels can be built for.
const OLDEST_NVIDIA: u32 = 70;

impl Device {
    /// The device that `LOCKSTEP_DEVICE` names, else the first usable GPU, else the CPU.
    ///
    /// A GPU that is too old for kernels is passed over, and so is one that cannot be opened, as
    /// when another process holds it. Rather than take the CPU in silence, it then warns of the
    /// first kind, and fails for the second. A named device that is missing is an error, and so is
    /// a driver that is there but broken. An AMD GPU that has no usable HIP is passed over, with
    /// one warning.
    pub fn best() -> Result<Self> {
        if let Some(id) = DeviceId::from_env()? {
            return Self::open(id);
        }
        let (mut too_old, mut refusal) = (None, None);
        for found in Self::gpus() {
            match found {
                Err(broken @ Error::BrokenDriver { .. }) => return Err(broken),
                Ok(gpu) if gpu.is_too_old() => too_old = too_old.or(Some(gpu)),
                found => match found.and_then(|gpu| Self::open(gpu.id())) {
                    Ok(gpu) => return Ok(gpu),
                    Err(error) => refusal = refusal.or(Some(error)),
                },
            }
        }
        if let Some(error) = refusal {
            return Err(error);
        }
        if let Some(gpu) = too_old {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                let _ = writeln!(
                    io::stderr(),
                    "lockstep: {gpu} is older than sm_{OLDEST_NVIDIA}, so kernels run on the CPU"
                );
            });
        }
        Ok(Self::cpu())
    }

    /// Every GPU, and then the CPU.
    ///
    /// Nothing of a GPU is taken before its first use, so one that is not to be had fails only then.
    pub fn all() -> Result<Vec<Self>> {
        Self::gpus().chain([Ok(Self::cpu())]).collect()
    }

    /// A broken driver repeats its error without end.
    fn gpus() -> impl Iterator<Item = Result<Self>> {
        let present = |found: &Result<Self>| {
            !matches!(
                found,
                Err(Error::NoDriver { .. } | Error::NoSuchDevice { .. })
            )
        };
        let of_backend =
            move |id: fn(usize) -> DeviceId| (0..).map(id).map(Self::find).take_while(present);
        let hip = backend::hip::is_worth_trying().then_some(DeviceId::Hip as fn(_) -> _);
        hip.into_iter()
            .chain([DeviceId::Cuda as fn(_) -> _])
            .flat_map(of_backend)
    }

    pub(crate) fn is_too_old(&self) -> bool {
        let capability = self.architecture().strip_prefix("sm_");
        capability.is_some_and(|digits| digits.parse().is_ok_and(|own: u32| own < OLDEST_NVIDIA))
    }
}

impl DeviceId {
    /// The device that `LOCKSTEP_DEVICE` names, unless that is unset or empty.
    pub fn from_env() -> Result<Option<Self>> {
        let name = env::var_os("LOCKSTEP_DEVICE").filter(|name| !name.is_empty());
        name.map(|name| name.to_string_lossy().parse()).transpose()
    }
}

impl FromStr for DeviceId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        let (backend, number) = name.split_once(':').unwrap_or((&name, "0"));
        match (backend, number.parse()) {
            _ if name == "cpu" => Ok(Self::Cpu),
            ("hip", Ok(number)) => Ok(Self::Hip(number)),
            ("cuda", Ok(number)) => Ok(Self::Cuda(number)),
            _ => Err(Error::BadDeviceName(text.to_owned())),
        }
    }
}

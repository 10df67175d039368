//! Enums whose variants have names that users type.

use crate::error::{ErrorKind, Result, unknown};

/// An enum with a name for each variant.
pub trait Named: Copy + strum::VariantArray + Into<&'static str> {
    /// What one variant is, for messages.
    const WHAT: &'static str;
    /// Every variant, in order.
    const ALL: &'static [Self] = Self::VARIANTS;

    /// The variant's name.
    fn name(self) -> &'static str {
        self.into()
    }

    /// The variant called `name`, in either letter case. The error lists the valid names.
    fn from_name(name: &str) -> Result<Self> {
        let all = || Self::ALL.iter().copied();
        all().find(|variant| variant.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            ErrorKind::Invalid.because(unknown(Self::WHAT, name, all().map(Self::name)))
        })
    }
}

/// Defines an enum that implements [`Named`], and that serde writes by those names. Its first
/// variant is its default.
macro_rules! named {
    (
        $(#[$doc:meta])*
        $type:ident, $what:literal { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)+ }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, strum::VariantArray, strum::IntoStaticStr)]
        #[serde(into = "&str", try_from = "String")]
        pub enum $type {
            $($(#[$variant_doc])* #[strum(serialize = $name)] $variant,)+
        }

        impl Default for $type {
            fn default() -> Self {
                <Self as $crate::named::Named>::ALL[0]
            }
        }

        impl TryFrom<String> for $type {
            type Error = $crate::error::Error;

            fn try_from(name: String) -> $crate::error::Result<Self> {
                $crate::named::Named::from_name(&name)
            }
        }

        impl $crate::named::Named for $type {
            const WHAT: &'static str = $what;
        }
    };
}
pub(crate) use named;

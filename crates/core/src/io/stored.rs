//! Keeps a file's format apart from the types that the program works with.

/// Serializes each working type through its stored twin, a `#[serde(remote = "...")]` definition.
#[macro_export]
macro_rules! stored_as {
    ($($working:ty => $stored:ty),* $(,)?) => {$(
        impl serde::Serialize for $working {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                <$stored>::serialize(self, out)
            }
        }

        impl<'de> serde::Deserialize<'de> for $working {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                <$stored>::deserialize(input)
            }
        }
    )*};
}

pub use stored_as;

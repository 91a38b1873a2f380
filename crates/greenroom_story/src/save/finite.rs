//! Finds a number that JSON cannot hold. `serde_json` would write `null` for it, without a word.

use serde::{Serialize, Serializer, ser};
use serde_json::Error;

/// Fails at the first infinity or NaN in `value`, naming the fields that lead to it.
pub(super) fn check<T: Serialize + ?Sized>(value: &T) -> Result<(), Error> {
    value.serialize(Finite)
}

struct Finite;

macro_rules! accept {
    ($($method:ident($($arg:ty),*) -> $ok:ty = $value:expr;)*) => {$(
        fn $method(self, $(_: $arg),*) -> Result<$ok, Error> {
            Ok($value)
        }
    )*};
    ($($method:ident($($arg:ty),*))*) => { accept!($($method($($arg),*) -> () = ();)*); };
}

macro_rules! look_inside {
    ($($method:ident($($arg:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $(_: $arg,)* value: &T) -> Result<(), Error> {
            check(value)
        }
    )*};
}

type Name = &'static str;

impl Serializer for Finite {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_f32(self, number: f32) -> Result<(), Error> {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Result<(), Error> {
        match number.is_finite() {
            true => Ok(()),
            false => Err(ser::Error::custom(format_args!(
                "the number {number} could not be read back; store a finite number, or `None`"
            ))),
        }
    }

    accept! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_none() serialize_unit() serialize_unit_struct(Name)
        serialize_unit_variant(Name, u32, Name)
    }

    accept! {
        serialize_seq(Option<usize>) -> Self = Self;
        serialize_tuple(usize) -> Self = Self;
        serialize_tuple_struct(Name, usize) -> Self = Self;
        serialize_tuple_variant(Name, u32, Name, usize) -> Self = Self;
        serialize_map(Option<usize>) -> Self = Self;
        serialize_struct(Name, usize) -> Self = Self;
        serialize_struct_variant(Name, u32, Name, usize) -> Self = Self;
    }

    look_inside! {
        serialize_some() serialize_newtype_struct(Name) serialize_newtype_variant(Name, u32, Name)
    }
}

macro_rules! compound {
    ($($kind:ident { $($method:ident($($field:ident)?))* })*) => {$(
        impl ser::$kind for Finite {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($field: Name,)? value: &T) -> Result<(), Error> {
                check(value)$(.map_err(|error| ser::Error::custom(format_args!("`{}`: {error}", $field))))?
            })*

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

compound! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(field) }
    SerializeStructVariant { serialize_field(field) }
}

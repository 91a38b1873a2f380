//! JSON as Yarn Spinner reads it: comments, trailing commas, and keys in any case.

use greenroom_story::Diagnostic;
use jsonc_parser::{ParseOptions, parse_to_serde_value};
use serde_json::Value;

use crate::SourceFile;

const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn read(file: &SourceFile) -> Result<Value, Diagnostic> {
    let (reason, place) = match parse_to_serde_value(&file.text, &DIALECT) {
        Ok(Some(value)) => return Ok(value),
        Ok(None) => ("it is empty".into(), 0..0),
        Err(error) => (
            error.kind().to_string(),
            error.range().start..error.range().end,
        ),
    };
    let error = Diagnostic::error("syntax", format!("this is not valid JSON: {reason}"));
    let remedy = "check the commas, quotes and brackets here and just before";
    Err(error.at(&file.path, &file.text, place).with_remedy(remedy))
}

/// An object's member. `null` counts as absent.
pub(super) fn member<'a>(object: &'a Value, key: &str) -> Option<&'a Value> {
    let found = object
        .as_object()?
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(key));
    found
        .map(|(_, value)| value)
        .filter(|value| !value.is_null())
}

/// The members of an array, or nothing.
pub(super) fn items<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    member(object, key)
        .and_then(Value::as_array)
        .map_or(&[], Vec::as_slice)
}

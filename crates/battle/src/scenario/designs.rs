//! The file of designs that several scenarios or campaigns share.

use diagnostic::{Code, Result};
use input::{Content, Value};

const KEY: &str = "designs_file";

/// The value that names a file of designs, if a scenario or campaign has one.
pub fn designs_file(root: &Value) -> Option<&Value> {
    root.get(KEY)
}

/// Copies a file of designs into the scenario or campaign that names it.
pub fn add_designs(root: &mut Value, file: &Value) -> Result<()> {
    let shared = file
        .allow(&["designs"])?
        .get("designs")
        .ok_or_else(|| file.missing("designs").hint("start each design with a [[designs]] heading"))?;
    let own = root.get("designs").map_or(&[][..], Value::list);
    root.set(Value::new("designs", Content::List([own, shared.list()].concat())));
    root.take(KEY);
    Ok(())
}

/// Refuses a file whose designs have not been copied in.
pub(crate) fn refuse_designs_file(root: &Value) -> Result<()> {
    let Some(file) = designs_file(root) else { return Ok(()) };
    let error =
        file.error("the designs are in another file, which cannot be read from here").code(Code::CannotRead);
    Err(error.hint("put that file's [[designs]] at the end of this one"))
}

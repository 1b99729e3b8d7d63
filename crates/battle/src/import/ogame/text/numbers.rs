//! The numbers of a report.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::numbers::{grouped, read_whole};

use super::pieces::{Piece, scale_of};

/// An amount of a resource.
pub(super) struct Amount {
    pub(super) least: u64,
    /// What may have been cut off it when it was shortened.
    pub(super) slack: u64,
}

impl Piece<'_> {
    pub(super) fn error(&self, what: &str, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::new(format!("{} {what}", quoted(self.text))).at(self.span.clone()).hint(hint)
    }

    pub(super) fn percent(&self) -> Option<u64> {
        self.text.strip_suffix('%')?.trim().parse().ok()
    }

    fn at_most(&self, number: u128, most: u64) -> Result<u64> {
        u64::try_from(number).ok().filter(|&number| number <= most).ok_or_else(|| {
            let what = format!("is past the limit of {}", grouped(most as f64, 0));
            self.error(&what, "check the number").code(Code::OutOfRange)
        })
    }

    pub(super) fn count(&self, most: u64) -> Result<u64> {
        let count = read_whole(&self.text.replace('’', "'")).ok_or_else(|| {
            self.error("is no whole number", "write it in full, as 1200000, 1.200.000 or 1,200,000")
        })?;
        self.at_most(count, most)
    }

    /// A number such as `4.229Mn`. Its last point or comma is before decimals, whatever the language.
    fn shortened(&self) -> Option<(u128, u64)> {
        let digits = self.text.trim_end_matches(char::is_alphabetic);
        let power = scale_of(&self.text[digits.len()..])?;
        let digits = digits.trim_end();
        let (whole, decimals) = digits.rsplit_once(['.', ',']).unwrap_or((digits, ""));
        let step = 10_u64.pow(power.checked_sub(decimals.len().try_into().ok()?)?);
        let steps: u128 = format!("{}{decimals}", read_whole(whole)?).parse().ok()?;
        Some((steps.checked_mul(step.into())?, step))
    }

    pub(super) fn amount(&self, most: u64) -> Result<Amount> {
        Ok(match self.shortened() {
            Some((least, step)) => Amount { least: self.at_most(least, most)?, slack: step - 1 },
            None => Amount { least: self.count(most)?, slack: 0 },
        })
    }
}

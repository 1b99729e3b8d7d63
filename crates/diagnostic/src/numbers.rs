//! Numbers as people type and read them.

const GROUP_MARKS: [char; 7] = [',', '.', ' ', '\u{a0}', '\u{202f}', '_', '\''];

/// Reads a whole number whose digits may be set off in threes by one kind of mark.
pub fn read_whole(text: &str) -> Option<u128> {
    let Some(mark) = text.chars().find(|c| GROUP_MARKS.contains(c)) else { return text.parse().ok() };
    let (first, rest) = text.split_once(mark)?;
    let in_threes = (1..=3).contains(&first.len()) && rest.split(mark).all(|group| group.len() == 3);
    (in_threes && !first.starts_with('0')).then(|| text.replace(mark, "").parse().ok())?
}

/// Why a text is not one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It is no number at all.
    NotANumber,
    /// It is a thousand times more in one country than in another, as `1,250` is.
    Ambiguous,
}

/// Reads a number that may have grouped digits, and a point or a comma before its decimals.
pub fn read_decimal(text: &str) -> Result<f64, Unreadable> {
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let grouped = read_whole(digits).map(|whole| whole as f64);
    let decimal = digits.parse().ok().or_else(|| {
        let at = digits.rfind(['.', ','])?;
        let (whole, fraction) = digits.split_at(at);
        let whole = read_whole(whole).filter(|_| !whole.contains(&fraction[..1]))?;
        format!("{whole}.{}", &fraction[1..]).parse().ok()
    });
    match (grouped, decimal) {
        (Some(grouped), Some(decimal)) if grouped != decimal => Err(Unreadable::Ambiguous),
        (Some(number), _) | (_, Some(number)) => Ok(sign * number),
        (None, None) => Err(Unreadable::NotANumber),
    }
}

/// Writes a number with commas between its thousands, rounded to `decimals`.
pub fn grouped(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    let is_negative = number < 0.0 && digits.contains(|c| ('1'..='9').contains(&c));
    let mut text = String::from(if is_negative { "-" } else { "" });
    for (at, digit) in digits.char_indices() {
        if at > 0 && at < whole && (whole - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Like [`grouped`], with no zeros at the end of the decimals.
pub fn trimmed(number: f64, decimals: usize) -> String {
    let text = grouped(number, decimals);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_may_be_grouped_in_threes_only() {
        for text in ["1250000", "1,250,000", "1.250.000", "1 250 000", "1\u{202f}250\u{202f}000"] {
            assert_eq!(read_whole(text), Some(1_250_000), "{text}");
        }
        for text in ["3.09", "1,2M", "1,250.000", "0.500", "1250,000", "", ",000"] {
            assert_eq!(read_whole(text), None, "{text}");
        }
    }

    #[test]
    fn a_decimal_is_read_only_where_every_country_would_agree() {
        for (text, number) in [("0,125", 0.125), ("1,5", 1.5), ("1.250,5", 1250.5), ("-1 250", -1250.0)] {
            assert_eq!(read_decimal(text), Ok(number), "{text}");
        }
        assert_eq!(read_decimal("1,250"), Err(Unreadable::Ambiguous));
        assert_eq!(read_decimal("1.250"), Err(Unreadable::Ambiguous));
        assert_eq!(read_decimal("1.2.3"), Err(Unreadable::NotANumber));
    }

    #[test]
    fn thousands_are_set_off() {
        assert_eq!(grouped(-1_234_567.891, 1), "-1,234,567.9");
        assert_eq!(grouped(-0.04, 1), "0.0");
        assert_eq!(trimmed(1000.0, 3), "1,000");
    }
}

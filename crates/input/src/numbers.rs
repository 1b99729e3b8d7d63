//! Numbers as people type and read them.

const GROUP_MARKS: [char; 7] = [',', '.', ' ', '\u{a0}', '\u{202f}', '_', '\''];

/// Reads a whole number whose digits may be set off in threes by one kind of mark.
pub fn read_whole(text: &str) -> Option<u128> {
    let Some(mark) = text.chars().find(|c| GROUP_MARKS.contains(c)) else { return text.parse().ok() };
    let (first, rest) = text.split_once(mark)?;
    let in_threes = (1..=3).contains(&first.len()) && rest.split(mark).all(|group| group.len() == 3);
    (in_threes && !first.starts_with('0')).then(|| text.replace(mark, "").parse().ok())?
}

/// What a game's screen puts after a shortened number, and the power of ten that it stands for.
const SCALES: [(&str, u8); 7] = [("k", 3), ("m", 6), ("mn", 6), ("b", 9), ("bn", 9), ("g", 9), ("t", 12)];

/// Why a text is not one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    /// It is no number at all.
    NotANumber,
    /// It is a thousand times more in one country than in another, as `1,250` is.
    Ambiguous {
        /// If the mark sets off thousands.
        thousands: f64,
        /// If it sets off decimals.
        decimals: f64,
    },
}

/// Reads a number that may have grouped digits, a point or a comma before its decimals, and a scale as in `1.2k`.
pub fn read_decimal(text: &str) -> Result<f64, Unreadable> {
    let (sign, text) = text.strip_prefix(['-', '−']).map_or((1.0, text), |rest| (-1.0, rest));
    let digits = text.trim_end_matches(char::is_alphabetic);
    let scale = SCALES.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text[digits.len()..]));
    let (digits, power) = scale.map_or((text, 0), |&(_, power)| (digits.trim_end(), power));
    // Scaling the text keeps 201.765M exact, where multiplying would not.
    let scaled =
        |plain: &str| if power == 0 { plain.parse::<f64>() } else { format!("{plain}e{power}").parse() }.ok();

    let grouped = read_whole(digits).and_then(|whole| scaled(&whole.to_string()));
    let decimal = scaled(digits).filter(|_| !digits.starts_with('-')).or_else(|| {
        let (whole, fraction) = digits.split_at(digits.rfind(['.', ','])?);
        let whole = read_whole(whole).filter(|_| !whole.contains(&fraction[..1]))?;
        scaled(&format!("{whole}.{}", &fraction[1..]))
    });
    match (grouped, decimal) {
        // The games that shorten numbers put a point before the decimals.
        (_, Some(number)) if power > 0 && digits.contains('.') => Ok(sign * number),
        (Some(grouped), Some(decimal)) if grouped != decimal => {
            Err(Unreadable::Ambiguous { thousands: sign * grouped, decimals: sign * decimal })
        }
        (Some(number), _) | (_, Some(number)) => Ok(sign * number),
        (None, None) => Err(Unreadable::NotANumber),
    }
}

/// The mark before the decimals in a file that has these texts, if some show it and none contradicts them.
pub fn decimal_mark<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<char> {
    let shown_by = |text: &str| {
        let text = text.trim_end_matches(['%', ' ']).trim_start_matches(['-', '−']);
        let mark = text.chars().rfind(|c| ['.', ','].contains(c))?;
        read_decimal(text).ok().filter(|_| text.ends_with(|c: char| c.is_ascii_digit()))?;
        Some(match (read_whole(text), mark) {
            (Some(_), ',') => '.',
            (Some(_), _) => ',',
            (None, mark) => mark,
        })
    };
    let mut marks = texts.into_iter().filter_map(shown_by);
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}

/// A chance in percent, which is 0% or 100% only if it is exactly that.
pub fn percent(chance: f64) -> String {
    match chance {
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        ..0.0005 => "<0.1%".into(),
        0.9995.. => ">99.9%".into(),
        _ => format!("{:.1}%", chance * 100.0),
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

/// So many of a thing, such as `1 round` or `1,200 cycles`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    let ending = if count == 1 || noun.ends_with("aircraft") { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count as f64, 0))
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
    fn a_noun_agrees_with_its_count() {
        let said = [(1, "round"), (0, "day"), (1200, "cycle"), (2, "other aircraft")]
            .map(|(count, noun)| counted(count, noun));
        assert_eq!(said, ["1 round", "0 days", "1,200 cycles", "2 other aircraft"]);
    }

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
        let both = Err(Unreadable::Ambiguous { thousands: 1250.0, decimals: 1.25 });
        assert_eq!([read_decimal("1,250"), read_decimal("1.250")], [both; 2]);
        assert_eq!(read_decimal("1.2.3"), Err(Unreadable::NotANumber));
    }

    #[test]
    fn a_shortened_number_is_read_in_full() {
        for (text, number) in [("1.2k", 1200.0), ("201.765M", 201_765_000.0), ("1,5 K", 1500.0), ("3bn", 3e9)]
        {
            assert_eq!(read_decimal(text), Ok(number), "{text}");
        }
        assert!(["k", "1.2x", "1,200k", "--1"].iter().all(|text| read_decimal(text).is_err()));
    }

    #[test]
    fn one_clear_number_shows_a_files_decimal_mark() {
        assert_eq!(decimal_mark(["2,600", "550.5", "Mk.2"]), Some('.'));
        assert_eq!(decimal_mark(["2.600", "1.250.000"]), Some(','));
        assert_eq!([decimal_mark(["2,600", "12"]), decimal_mark(["0,5", "0.5"])], [None, None]);
    }

    #[test]
    fn thousands_are_set_off() {
        assert_eq!(grouped(-1_234_567.891, 1), "-1,234,567.9");
        assert_eq!(grouped(-0.04, 1), "0.0");
        assert_eq!(trimmed(1000.0, 3), "1,000");
    }
}

//! A station's rating, term by term.

use super::super::words::{days, listed};
use crate::economy::station::{CYCLE_TICKS, Goods, TERMS, percent};

/// For each of the rating's [`TERMS`]: why it loses points, and what wins them back.
const TERMS_IN_WORDS: [(&str, &str); 5] = [
    ("its vehicles are slow", "faster vehicles"),
    ("pickups are rare", "more pickups"),
    ("much cargo is waiting", "less waiting cargo"),
    ("its vehicles are old", "newer vehicles"),
    ("you have no statue in the town", "a statue"),
];

/// The main cause of a rating, and what each term could still add. No statue helps a station that is nobody's.
pub(super) fn explained(goods: Goods, is_own: bool) -> String {
    let mut terms = goods.terms();
    // The points for pickups change by the day, so their average is taken from the rating itself.
    terms[1] = (goods.rating - (terms.iter().sum::<i64>() - terms[1])).clamp(0, TERMS[1].1);
    let lacking = TERMS.iter().zip(terms).map(|((_, most), points)| percent(most - points));
    let terms = lacking.zip(TERMS_IN_WORDS).take(TERMS.len() - usize::from(!is_own));
    let mut gains = Vec::from_iter(terms.filter(|&(gain, _)| gain > 0));
    gains.sort_by_key(|&(gain, _)| -gain);
    let mut text = format!("It is rated {}%", percent(goods.rating));
    let Some((_, (cause, _))) = gains.first() else { return text + "." };
    text += &format!(", mainly because {cause}.");
    if goods.since_pickup > 0 {
        text +=
            &format!(" The last pickup was {} ago.", days((goods.since_pickup * CYCLE_TICKS as i64) as f64));
    }
    let gains = Vec::from_iter(gains.iter().map(|(gain, (_, cure))| format!("{gain} with {cure}")));
    text + &format!(" In percentage points, it could rise by {}.", listed(&gains))
}

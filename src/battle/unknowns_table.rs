//! What is not known of the enemy, beside the odds.

use battle::{
    Side,
    questions::{Unknown, Unknowns},
};
use diagnostic::printable;
use input::numbers::trimmed;

use super::words::paragraphs;
use crate::output::{Table, percent};

fn number(figure: f64) -> String {
    trimmed(figure, if figure.abs() < 100.0 { 2 } else { 0 })
}

fn span([low, high]: [f64; 2]) -> String {
    if low == high { number(low) } else { format!("{} to {}", number(low), number(high)) }
}

pub(super) fn draw(unknowns: &Unknowns) -> String {
    let mut table = Table::new("l");
    let likely = unknowns.is_narrowed.then_some("Likely");
    table.heading(["Not known", "Range"].into_iter().chain(likely).chain(["Worst", "If low", "If high"]));
    for it in &unknowns.figures {
        let first = [format!("  {}", printable(&it.figure)), span(it.range)];
        let rest = [number(it.worst), percent(it.win_if_low.p), percent(it.win_if_high.p)];
        table.row(first.into_iter().chain(likely.map(|_| span(it.likely))).chain(rest));
    }
    let worst =
        if unknowns.is_narrowed { "Against the hardest enemy that is left" } else { "In the worst corner" };
    let whose = if unknowns.side == Side::Defender { " for the defender" } else { "" };
    let is_it = |it: &&Unknown| Some(&it.figure) == unknowns.matters_most.as_ref();
    let most = unknowns
        .figures
        .iter()
        .find(is_it)
        .map_or("No one figure decides it.".into(), |it| format!("What matters most is {}.", it.figure));
    let key = if unknowns.is_narrowed { "A figure is in its likely range nine times in ten. " } else { "" };
    paragraphs([format!(
        "These odds are over the enemy's ranges. {worst}{whose}, the attacker wins {} of the time. {most}",
        percent(unknowns.worst_win.p)
    )]) + &table.draw()
        + &paragraphs([format!(
            "{key}If low and If high are the attacker's chance with the figure in its lowest and its highest third."
        )])
}

//! Faults put into the example save, the rules of the plan, and the saves of real games.

mod findings;
mod games;
mod plan;

use super::*;

fn advised(save: &Save) -> Advice {
    advise(save, None, true, &false.into()).unwrap()
}

fn cases(advice: &Advice, kind: Kind) -> impl Iterator<Item = &Case> {
    advice.findings.iter().filter(move |finding| finding.kind == kind).flat_map(|finding| &finding.cases)
}

/// The case of a kind whose subject's name starts so.
fn case(save: &Save, kind: Kind, name: &str) -> Case {
    let advice = advised(save);
    let found = cases(&advice, kind).find(|case| case.name.starts_with(name));
    found.unwrap_or_else(|| panic!("no {kind:?} for {name} in {:#?}", advice.findings)).clone()
}

/// The vehicle that a step is for.
fn vehicle_of(step: &Step) -> Option<usize> {
    use Action::*;
    match step.action {
        Clone { vehicle, .. } | Sell { vehicle } | Renew { vehicle } | Engine { vehicle, .. } => {
            Some(vehicle)
        }
        Start { vehicle } | FullLoad { vehicle, .. } => Some(vehicle),
        Statue { .. } | NewRoute { .. } | Repay { .. } => None,
    }
}

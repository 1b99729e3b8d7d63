//! Games that people played, and what is known to be true of them.

use super::{plan::assert_is_sound, *};
use crate::tests::shared_save;

#[test]
#[ignore = "needs the saves"]
fn every_companys_plan_is_sound() {
    let played = ["title-13.0", "title-14.1", "title-15.1", "warbourne-12.2", "openttdcoop-prozone5"];
    let cases = ["aircraft-off-the-map", "jgrpp", "scale-25", "scale-100", "scale-300", "upkeep", "wall-60"];
    let names = played
        .map(|name| format!("saves/{name}"))
        .into_iter()
        .chain(cases.map(|name| format!("cases/{name}")));
    for save in names.map(|name| shared_save(&name)) {
        for id in save.companies.keys() {
            assert_is_sound(&save, &advise(&save, Some(id + 1), false, &false.into()).unwrap());
        }
    }
}

//! The questions about OpenTTD.

fn main() {
    theorycraft_site::answer(&[ask::openttd::QUESTIONS]);
}

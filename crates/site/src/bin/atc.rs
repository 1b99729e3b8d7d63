//! The questions about atc.

fn main() {
    theorycraft_site::answer(&[ask::atc::QUESTIONS]);
}

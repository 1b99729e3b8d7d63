//! The questions about space battles, and the list of examples.

fn main() {
    theorycraft_site::answer(&[ask::battle::QUESTIONS, ask::examples::QUESTIONS]);
}

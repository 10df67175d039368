//! What the engine did differently when older replays were recorded.

/// The behaviour that a recording depends on. Only the loaders in `formats::stored` choose any but
/// the default, so that a stored replay ends as it did. A correction that would change old replays
/// adds a field here, and not a public option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edition {
    /// Whether `place` takes a piece that an empty hold would bring, although no preview shows it.
    pub places_hidden_piece: bool,
    /// Whether an avalanche tells garbage by the colour of each cell, and not by its row.
    pub garbage_by_colour: bool,
    /// Whether a lock by keys reports its piece in the state that it was turned to, and not as it is listed.
    pub reports_turned_piece: bool,
    /// Whether a turn-based lock lets in attacks that are not ready, and those of a starting position
    /// wait for the rules' delay in place of their own.
    pub ignores_delays: bool,
}

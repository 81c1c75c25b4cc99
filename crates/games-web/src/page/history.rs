//! Which addresses get an entry of their own in the browser's history.

#[derive(Debug, Default)]
pub(super) struct History {
    address: String,
    /// Whether the next address is a user's doing, so that Back should return to the last.
    pub(super) owes_entry: bool,
    /// The address under an entry that was added for a sheet. Back closes the sheet, but must not open it
    /// again, so the next position takes that entry over.
    under_sheet: Option<String>,
}

impl History {
    /// Learns that the browser has gone to `address`.
    pub(super) fn arrive(&mut self, address: &str) {
        *self = Self { address: address.into(), ..Self::default() };
    }

    /// Goes to `address`, unless it is there, and tells whether that adds an entry.
    pub(super) fn go(&mut self, address: &str, has_sheet: bool) -> Option<bool> {
        if address == self.address {
            return None;
        }
        let last = std::mem::replace(&mut self.address, address.into());
        let adds_entry = std::mem::take(&mut self.owes_entry) && self.under_sheet.is_none();
        if has_sheet {
            self.under_sheet.get_or_insert(last);
        } else {
            self.under_sheet.take_if(|under| under != address);
        }
        Some(adds_entry)
    }
}

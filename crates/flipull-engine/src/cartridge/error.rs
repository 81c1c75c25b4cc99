use super::Cartridge;

/// Why a [`Cartridge`] cannot give a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CartridgeError {
    /// It neither starts as an iNES file does, nor is the game's data with no header.
    #[error("it is no NES cartridge image of Flipull 1.0, with or without a header")]
    NotAnImage,
    /// It has only this many bytes.
    #[error("the image is cut off: it has {0} of {all} bytes, or 512 more with a trainer", all = Cartridge::BYTES)]
    CutOff(usize),
    /// It is not laid out as Flipull is, for this reason.
    #[error("the image is of another game or version, and only Flipull 1.0 can be read: {0}")]
    AnotherGame(&'static str),
    /// Normal mode was asked of version 1.1, which keeps its targets and deals in an unknown way.
    #[error(
        "the image is of version 1.1: its advance stages can be read, but normal mode needs version 1.0"
    )]
    Version1_1,
    /// Advance mode has no stage with this number.
    #[error("there is no stage {0} in advance mode: they are numbered 0 to 49")]
    NoSuchStage(u8),
    /// A pointer to the stage's data leads out of its bank.
    #[error("the pointer at byte {at:#X} of the image, {pointer:#06X}, is out of range")]
    #[non_exhaustive]
    Pointer {
        /// Where it stands in the file.
        at: usize,
        /// Its value.
        pointer: u16,
    },
    /// The stage's data makes no sense, for this reason.
    #[error("the stage is damaged, or the image is not of Flipull 1.0: {0}")]
    Damaged(&'static str),
    /// With this seed, the generator never yields a block that the pile still needs.
    #[error(
        "the image is damaged or not of Flipull 1.0: seed {0:#06X} never yields a wanted block"
    )]
    EndlessDeal(u16),
    /// It is a zip file, or another archive.
    #[error("it is an archive; unpack it, and name the .nes file in it")]
    Archive,
}

//! What a stranger's program may do, as Linux's Landlock enforces it.

use std::io;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};

/// The first version that stops every write. It came with Linux 6.2.
const LEAST: ABI = ABI::V3;
/// What later versions add is stopped where the kernel has it: connections, signals, and commands to
/// devices.
const LATEST: ABI = ABI::V10;

/// Rules that are ready for a process to take on.
pub(super) struct Guard(RulesetCreated);

impl Guard {
    /// It allows any reading, and writing only to `/dev/null` and under `scratch`.
    pub(super) fn new(scratch: &Path) -> io::Result<Self> {
        let forbidden = forbidden().map_err(|_| {
            let cause = "this system cannot guard a program's writes: that needs Landlock, of Linux 6.2 or later";
            io::Error::new(io::ErrorKind::Unsupported, cause)
        })?;
        // A device file would lead out of the folder.
        let writing = AccessFs::from_write(LATEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        let allow = |rules: RulesetCreated, path: &Path| {
            let place = PathFd::new(path).map_err(io::Error::other)?;
            rules.add_rule(PathBeneath::new(place, writing)).map_err(io::Error::other)
        };
        [scratch, Path::new("/dev/null")].into_iter().try_fold(forbidden, allow).map(Self)
    }

    /// Binds this process, and all that it starts. It allocates nothing, so it may follow a fork.
    pub(super) fn enter(self) -> io::Result<()> {
        self.0.restrict_self().map(drop).map_err(|_| io::Error::last_os_error())
    }
}

fn forbidden() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_write(LEAST))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_write(LATEST))?
        .handle_access(AccessNet::from_all(LATEST))?
        .scope(Scope::from_all(LATEST))?
        .create()
}

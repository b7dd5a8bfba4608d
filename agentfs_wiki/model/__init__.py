"""The data that flows between stages. Nothing here reads a file or knows of MkDocs.

The names that most modules need can be imported from here.
"""

from agentfs_wiki.model.decision import Citation, Decision, Decisions
from agentfs_wiki.model.diagnostic import SEVERITIES, Diagnostic, Fix, Rule, Severity
from agentfs_wiki.model.document import Document, Heading, Link, per_document
from agentfs_wiki.model.errors import UsageError
from agentfs_wiki.model.frontmatter import Frontmatter
from agentfs_wiki.model.grouping import grouped
from agentfs_wiki.model.history import Commit, History
from agentfs_wiki.model.kind import LISTING_KINDS, Kind
from agentfs_wiki.model.memo import Memo
from agentfs_wiki.model.names import PROJECT_AGENTS, USER_ROOT, Scope
from agentfs_wiki.model.profile import Event, Profile
from agentfs_wiki.model.resolution import Resolution, ResolvedLink
from agentfs_wiki.model.settings import Settings
from agentfs_wiki.model.wiki import Claim, Conventions, StatedEdge, Wiki, per_wiki
from agentfs_wiki.model.workspace import SourceFile, Tree, Workspace

"""The parts of the site that no convention owns. Panels appear on a page in this order, after the conventions'."""

from agentfs_wiki.site.feature import Feature
from agentfs_wiki.site.features.activity import Activity
from agentfs_wiki.site.features.agents import Agents
from agentfs_wiki.site.features.attachments import Attachments
from agentfs_wiki.site.features.backlinks import Backlinks
from agentfs_wiki.site.features.context_page import ContextPage
from agentfs_wiki.site.features.decisions import DecisionPages
from agentfs_wiki.site.features.folders import Folders
from agentfs_wiki.site.features.for_agents import ForAgents
from agentfs_wiki.site.features.graph_page import GraphPage
from agentfs_wiki.site.features.health_page import HealthPage
from agentfs_wiki.site.features.insights import Insights
from agentfs_wiki.site.features.problems import Problems
from agentfs_wiki.site.features.tags import Tags

FEATURES: tuple[type[Feature], ...] = (
    Problems,
    Agents,
    DecisionPages,
    Folders,
    Backlinks,
    GraphPage,
    ContextPage,
    HealthPage,
    Insights,
    ForAgents,
    Activity,
    Tags,
    Attachments,
)

// Asks the index, which is one Pagefind bundle for each shard and a manifest that names them.

import { bare, excerpt, hasEveryWord, segmented, wordsOf, written } from "./search-text.js"

const NO_LONGER_IN_FORCE = ["superseded", "deprecated", "rejected", "withdrawn"]
// A filter, its value, and the share of its score that such a result keeps. Logs and indexes mention everything.
const RANKED_LOWER = [
  ...["log", "changelog", "index"].map(kind => ["kind", kind, 0.6]),
  ...NO_LONGER_IN_FORCE.map(status => ["status", status, 0.05]),
]

/** `state` is "ready", "indexing" or "unavailable". Given the last index, this keeps it unless there is a newer one. */
export async function openIndex(root, last) {
  const folder = new URL("search-index/", root)
  const { state, shards } = await (await fetch(new URL("manifest.json", folder), { cache: "no-cache" })).json()
  const version = state + shards
  if (last?.version === version) return last
  if (!shards.length) return { state: state === "ready" ? "empty" : state, version }
  const [first, ...others] = shards.map(name => new URL(`${name}/`, folder).href)
  const { createInstance } = await import(`${first}pagefind.js`)
  // A shard's name changes with its content, so it may be cached for ever.
  const options = { metaCacheTag: "1", ranking: { metaWeights: { title: 5, name: 4, tags: 2 } } }
  const pagefind = createInstance(options)
  await pagefind.init()
  await Promise.all(others.map(url => pagefind.mergeIndex(url, options)))
  const filters = await pagefind.filters()
  last?.close?.()
  const opened = { pagefind, known: filters, members: {} }
  const find = (query, chosen) => search(opened, segmented(query), chosen)
  return { state, version, filters, find, close: pagefind.destroy }
}

/** Functions, best first, that each load a result. One may give null, for a false match. */
async function search({ pagefind, known, members }, query, filters) {
  const lesser = RANKED_LOWER.filter(([key, value]) => known[key]?.[value])
  const [all, ...groups] = await Promise.all([
    pagefind.search(query || null, { filters }),
    ...lesser.map(([key, value]) => (members[key + value] ??= pagefind.search(null, { filters: { [key]: value } }))),
  ])
  const weights = new Map(groups.flatMap((found, at) => found.results.map(result => [result.id, lesser[at][2]])))
  const score = result => (result.score || 1) * (weights.get(result.id) ?? 1)
  return all.results.sort((a, b) => score(b) - score(a)).map(result => async () => describe(await result.data(), query))
}

function describe({ content, meta, anchors, filters, locations }, query) {
  if (!hasEveryWord(`${content} ${Object.values(meta).join(" ")}`, query)) return null
  const facts = JSON.parse(decodeURIComponent(anchors[0].id))
  const passage = excerpt(content, query ? locations : [])
  const heading = anchors.findLast(anchor => /^h[2-6]$/.test(anchor.element) && anchor.location <= passage.position)
  const [title, typed] = [wordsOf(meta.title ?? ""), wordsOf(bare(query)).filter(Boolean)]
  // Whoever types a page's title wants its top.
  const section = facts.url.includes("#") || hasEveryWord(meta.title ?? "", query) ? undefined : heading
  const status = filters.status?.[0] ?? ""
  return {
    ...facts,
    anchor: section?.id ?? "",
    section: section ? written(wordsOf(section.text ?? "")) : [],
    title: written(title, at => typed.some(word => bare(title[at]).startsWith(word))),
    excerpt: passage.nodes,
    kind: filters.kind?.[0] ?? "",
    status,
    isReplaced: NO_LONGER_IN_FORCE.includes(status),
  }
}

// The Context page's pickers. Without them, every chain of the root shows and the other folders are links.

const form = document.querySelector("[data-context]")
const { harness, folder, profile } = form.elements
const holder = document.querySelector("[data-chains]")
const atRoot = [...holder.children]
const fetched = new Map([["", Promise.resolve(atRoot)]])

async function fetchChains(url) {
  const response = await fetch(url)
  if (!response.ok) throw new Error(response.statusText)
  const chains = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-chains]")
  // Its links are relative to the page that it came from.
  for (const link of chains.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), response.url)
  return [...chains.children]
}

async function show() {
  const isStack = harness.value === "agentfs"
  folder.parentElement.hidden = isStack || folder.length < 2
  if (profile) profile.parentElement.hidden = !isStack
  const name = folder.value
  const url = folder.selectedOptions[0].dataset.page
  if (!isStack && !fetched.has(name)) fetched.set(name, fetchChains(url))
  const chains = isStack ? atRoot : await fetched.get(name).catch(() => location.assign(url))
  if (!chains || name !== folder.value || isStack !== (harness.value === "agentfs")) return
  const wanted = isStack ? profile.value : ""
  holder.replaceChildren(...chains.filter(({ dataset }) => dataset.harness === harness.value && dataset.profile === wanted))
}

for (const [name, value] of new URLSearchParams(location.search)) {
  const picker = form.elements.namedItem(name)
  if (picker && [...picker.options].some(option => option.value === value)) picker.value = value
}
form.addEventListener("change", () => {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`)
  show()
})
form.hidden = false
show()

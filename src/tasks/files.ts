/** Reads agent types from Markdown files. Nothing in a file can stop DSH: what cannot be read is skipped, with the cause. */
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { parseDocument } from 'yaml'
import { type AgentType, parseType, TYPE_KEYS } from '../config.ts'
import { errorChain } from '../host/dsh.ts'

const MOST_BYTES = 256_000
const MOST_ENTRIES = 5000

/** Claude Code's keys that mean something here, and those that do not. */
const KEYS = [...TYPE_KEYS, 'disallowedTools', 'maxTurns', 'background', 'permissionMode']
const FOREIGN = ['color', 'skills', 'hooks', 'mcpServers', 'memory', 'isolation', 'initialPrompt']
const COMMON = ['metadata', 'version', 'author', 'category', 'tags', 'mode', 'temperature']
/** These were meant to narrow, so a file that has one must not run with every tool. */
const MISTAKEN = ['tool', 'allow', 'deny', '(?:dis)?allow(?:ed)?Tools?', 'deniedTools', 'permissions?', 'sandbox']
const anySpelling = (keys: string[]) => keys.join('|').replace(/[A-Z]/g, '[-_ ]?$&')
const NEXT_KEY = `[ \\t"']*(?:${anySpelling([...KEYS, ...FOREIGN, ...COMMON, ...MISTAKEN])})["' ]*[:：]`
/** Comments before the next key, or at the end, are no part of it. */
const END = `(?:#.*\\n+)*(?:${NEXT_KEY}|(?![^]))`
const UNQUOTED = new RegExp(`^description:[ \\t]*([^\\s"'|>].*(?:\\n(?!${END}).*)*)`, 'im')
const NARROWING = new RegExp(`^(?:${anySpelling([...MISTAKEN, 'tools', 'readOnly', 'permissionMode'])})$`, 'i')

/** `file` and the keys that were `ignored` are those of a type from a file. */
export type Found = AgentType & { file?: string; ignored?: string[] }

/** Undefined for a page with no front matter. Throws with the cause for anything else that is no agent. */
export function readType(file: string): Found | undefined {
  const stats = statSync(file)
  if (!stats.isFile()) throw new Error('it is not a regular file')
  if (stats.size > MOST_BYTES) throw new Error(`it is ${stats.size} bytes, and the limit is ${MOST_BYTES}`)
  const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)).replace(/\r\n?/g, '\n')
  if (text.includes('\0')) throw new Error('it is not UTF-8 text')
  if (!/^\s*---/.test(text)) return undefined
  const [head, front = ''] = /^\s*---[ \t]*\n(.*?)^---[ \t]*$/ms.exec(text) ?? []
  if (!head) throw new Error('its front matter is not between two lines of ---')

  const quoted = front.replace(UNQUOTED, (_, words: string) => `description: ${JSON.stringify(words.trim())}\n`)
  const keys = keysOf(quoted)
  // Taken for "not set", a list with every line commented out would allow every tool.
  if (keys.tools === null) throw new Error('tools is empty: write [] for no tools, or remove it for all')
  const own = Object.fromEntries(Object.entries(keys).filter(([key]) => TYPE_KEYS.includes(key)))
  const ignored = Object.keys(keys).filter((key) => !KEYS.includes(key))
  const misspelt = ignored.find((key) => NARROWING.test(key))
  if (misspelt) throw new Error(`"${misspelt}" is no key: write tools, disallowedTools or readOnly`)
  const isPlan = /^plan$/i.test(keys.permissionMode)
  const type = parseType(
    {
      name: basename(file).slice(0, -3),
      maxSteps: keys.maxTurns,
      ...own,
      instructions: text.slice(head.length).trim(),
    },
    keys,
  )
  return {
    ...type,
    readOnly: type.readOnly || isPlan,
    file,
    ignored: [...ignored, ...(keys.permissionMode && !isPlan ? ['permissionMode'] : [])],
  }
}

function keysOf(front: string) {
  const document = parseDocument(front, { prettyErrors: false })
  const [error] = document.errors
  if (!error) return Object(document.toJS())
  const line = front.slice(front.lastIndexOf('\n', error.pos[0]) + 1).split('\n', 1)[0]
  throw new Error(`its front matter is not YAML at ${JSON.stringify(line?.slice(0, 80))}: ${error.message}`)
}

/** The types under these folders, in order. `~` is the user's home, and a relative folder is under the project's root. */
export function readFolders(folders: string[], cwd: string): { found: Found[]; skipped: string[] } {
  const [found, skipped, visited] = [[] as Found[], [] as string[], new Set<string>()]
  let entries = 0

  function visit(path: string, isFolder?: boolean): void {
    if (++entries === MOST_ENTRIES + 1) skipped.push(`${path} and all after it: the limit is ${MOST_ENTRIES} files`)
    if (entries > MOST_ENTRIES) return
    try {
      if (isFolder ?? statSync(path).isDirectory()) visitFolder(path)
      else if (/\.md$/i.test(path)) found.push(...[readType(path) ?? []].flat())
    } catch (error) {
      skipped.push(`${path}: ${errorChain(error)}`)
    }
  }

  function visitFolder(folder: string): void {
    const real = realpathSync(folder)
    if (visited.has(real)) throw new Error('it leads to a folder that has been read already')
    visited.add(real)
    const all = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
    for (const entry of all.filter(({ name }) => name !== '.git' && name !== 'node_modules'))
      visit(join(folder, entry.name), entry.isSymbolicLink() ? undefined : entry.isDirectory())
  }

  const root = projectRoot(cwd) ?? cwd
  const paths = folders.map((folder) => resolve(root, folder.replace(/^~(?=$|[\\/])/, homedir())))
  for (const path of new Set(paths)) if (existsSync(path)) visit(path)
  return { found, skipped }
}

/** As DSH finds skills. */
function projectRoot(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? undefined : projectRoot(dirname(folder))
}

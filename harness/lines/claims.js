// From 0.2.3-alpha.3: input that was taken for a step which never began goes back to the head of the prompt queue.

/** Follows a log. Any removal that is not `canceled` counts as taken, whoever logged it. */
class Claims {
  queues = { 'next-turn': [], 'next-step': [] }
  taken = []
  /** What a crash left taken. */
  stranded = []

  follow({ type, data }) {
    if (type === 'step/start') this.taken = []
    if (type === 'turn/end') [this.stranded, this.taken] = [data.reason.kind === 'interrupted' ? this.taken : [], []]
    if (type !== 'agent/inbox/spliced') return
    const gone = this.queues[data.target].splice(data.start, data.removedCount ?? 0, ...data.inserted)
    if (data.outcome !== 'canceled') return void this.taken.push(...gone)
    const stays = ({ id }) => !gone.some((one) => one.id === id) || data.inserted.some((one) => one.id === id)
    ;[this.taken, this.stranded] = [this.taken.filter(stays), this.stranded.filter(stays)]
  }
}

function giveBack(inbox, messages) {
  const queued = new Set([...inbox.nextTurn, ...inbox.nextStep].map(({ id }) => id))
  inbox.splice(
    'next-turn',
    0,
    0,
    messages.filter(({ id }) => !queued.has(id)),
  )
}

/** `fail` hears of a return that the inbox refuses, which DSH reports as an error of the agent's. */
export function returnClaims(root, fail) {
  root.on('agent/created', ({ agent: { session, inbox } }) => {
    const claims = new Claims()
    const now = () => {
      for (const event of session.events.slice(seen)) claims.follow(event)
      seen = session.seq
      return claims
    }
    let seen = 0
    let cleared = false
    const { clear, claim } = inbox
    inbox.clear = () => {
      cleared = true
      clear.call(inbox)
    }
    inbox.claim = (...args) => {
      cleared = false
      return claim.apply(inbox, args)
    }
    const append = session.append.bind(session)
    session.append = (type, data, ...more) => {
      if (type === 'turn/end' && ['aborted', 'error'].includes(data.reason.kind)) {
        try {
          if (!cleared) giveBack(inbox, now().taken)
        } catch (error) {
          fail(error)
        }
        // This line also logs the end of a turn that was stopped inside `fetch`.
        if (data.reason.reason?.stack) data = { ...data, reason: { ...data.reason, reason: { ...data.reason.reason } } }
      }
      return append(type, data, ...more)
    }
    // A fork inherits no claim.
    if (session.seq > (session.header.seedLength ?? 0)) giveBack(inbox, now().stranded)
  })
}

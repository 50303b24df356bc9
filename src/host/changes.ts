/** One signal for "look again at this agent": its calls, turn, inbox, children or questions have changed. */
import { EventEmitter } from 'node:events'
import type { SessionId } from './dsh.ts'

const ANY = Symbol('any agent')

export class Changes {
  readonly #events = new EventEmitter().setMaxListeners(0)

  announce(id: SessionId): void {
    this.#events.emit(ANY, id)
    this.#events.emit(id)
  }

  onAny(listener: (id: SessionId) => void): void {
    this.#events.on(ANY, listener)
  }

  /** A signal that aborts at the first change after which `needed` is false. Call `release` when done with it. */
  whileNeeded(id: SessionId, needed: () => boolean): { signal: AbortSignal; release(): void } {
    const controller = new AbortController()
    const look = () => needed() || controller.abort()
    this.#events.on(id, look)
    return { signal: controller.signal, release: () => void this.#events.off(id, look) }
  }

  /** Resolves at the agent's next change, at `until`, or when `signal` aborts. Without one it lets DSH exit meanwhile. */
  next(id: SessionId, until = Infinity, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const timer = until < Infinity ? setTimeout(done, Math.max(0, until - Date.now())) : undefined
      if (!signal) timer?.unref()
      const events = this.#events.on(id, done)
      signal?.addEventListener('abort', done)
      function done() {
        clearTimeout(timer)
        events.off(id, done)
        signal?.removeEventListener('abort', done)
        resolve()
      }
    })
  }
}

/** Sets the newest entry of a map that forgets its oldest beyond `limit`. */
export function remember<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, limit: number): void {
  map.delete(key)
  map.set(key, value)
  const [oldest = key] = map.keys()
  if (map.size > limit) map.delete(oldest)
}

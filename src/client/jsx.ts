/** What the build turns JSX into. With React's automatic runtime the bundle is 2 kB larger. */
import { createElement } from 'react'

export { Fragment } from 'react'
export const h = createElement

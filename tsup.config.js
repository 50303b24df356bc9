import { readFileSync } from 'node:fs'

// DSH's page loads a client as a CommonJS factory, and stays on its boot screen if one throws.
const banner = `window.__ModuleLoader__.load({id:"dsh-subagent-channel",factory(require){var module={exports:{}};try{`
const footer = `}catch(error){console.error("dsh-subagent-channel:",error);return{apply(){}}}return module.exports}})`

export default [
  {
    entry: ['src/index.ts'],
    format: 'esm',
    target: 'node22',
    removeNodeProtocol: false,
    // Loaded as its own hundred modules, zod would double what the plugin adds to DSH's boot.
    noExternal: ['zod'],
    footer: { js: `/*! This file includes zod.\n\n${readFileSync('node_modules/zod/LICENSE', 'utf8')}*/` },
  },
  {
    entry: { client: 'src/client/index.ts' },
    format: 'cjs',
    platform: 'browser',
    target: 'es2022',
    external: ['react'],
    // As text, but minified first.
    injectStyle: (css) => `export default ${css}`,
    inject: ['src/client/jsx.ts'],
    minify: true,
    banner: { js: banner },
    footer: { js: footer },
    outExtension: () => ({ js: '.js' }),
    esbuildOptions: (options) =>
      Object.assign(options, {
        charset: 'utf8',
        tsconfig: undefined,
        tsconfigRaw: { compilerOptions: { jsx: 'react', jsxFactory: 'h', jsxFragmentFactory: 'Fragment' } },
      }),
  },
]

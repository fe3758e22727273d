// Holds `u8x escape-js` to a parser: each script has the same syntax tree before and after.
//
//   node escape-trees.js NODE_MODULES WORK U8X
//
// Few real scripts have a Unicode space, and only there does a misread slash show. So each is also
// tried with no-break spaces for its spaces, and so are programs made of the hardest statements.
'use strict';

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const [modules, work, u8x] = process.argv.slice(2);
const acorn = require(path.resolve(modules, 'acorn'));

const SPELLING = new Set(['start', 'end', 'raw']);

// A pattern's source must change, so it is compared with its escapes undone.
function plainPattern(pattern) {
    const undo = (whole, hex, escaped) =>
        hex ? String.fromCharCode(parseInt(hex, 16)) : escaped > '\x7F' ? escaped : whole;
    return pattern.replace(/\\(?:u([0-9a-f]{4})|([^]))/gi, undo);
}

function meaning(key, value) {
    if (SPELLING.has(key)) return undefined;
    if (key === 'pattern') return plainPattern(value);
    if (key === 'directive') return value === 'use strict';
    return typeof value === 'bigint' ? `${value}n` : value;
}

function tree(source, sourceType) {
    const options = { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true };
    try {
        return JSON.stringify(acorn.parse(source.replace(/^\uFEFF/, ''), options), meaning);
    } catch (error) {
        if (error instanceof SyntaxError) return null;
        throw error;
    }
}

function* realScripts() {
    for (const name of fs.readdirSync(modules, { recursive: true }).sort()) {
        const file = path.join(modules, name);
        if (/\.[cm]?js$/.test(name) && fs.statSync(file).isFile()) {
            yield { name, source: fs.readFileSync(file, 'utf8') };
        }
    }
}

const words = (text) => text.split('|');

// What may come before a slash.
const PLAIN_STARTS = words(
    'a|a++|a+++|++|a--|1.|a2.in|1.5.of|(a)|[a]|;{}|x={}|function f(){}|x=function(){}|x=()=>{}|if(a)|' +
    'if(a){}else{}|do;while(a)|try{}catch{}|switch(a){case b:{}}|var v|let m|return|debugger|break|break l|' +
    'typeof|`${a}`|`${{}}`|"s"|/r/|/r/g|-->|a<<!--b|import i from "i"|import "i"|export{}|a?.b|...');
const DOUBTFUL_STARTS = words(
    '{}|x=a?b:{}|l:{}|async function f(){}|x=async function(){}|class A{}|x=class{}|x=class A extends B{}|' +
    'var v,w|let|of|yield|await|async|from|return{}|a<!--b|export default{}|export default function(){}');

function* madeScripts(count, starts) {
    let seed = 1;
    const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
    const slashed = words(`/'/.test(b)|/2+'/'|/ a/g|/ /|/ 2|/[/"]/|/\`/|/\\// |/(/1)|/{/|/a/ 2|/"/+"|/2+\`/\``);
    const gaps = ['', '', ' ', '\n', '/**/', '/*\n*/', '\u2028'];
    const around = words('@|@|l:for(;;){@}|function*g(){@}|async function g(){@}|for(;@;);|f(@)|`${@}`');
    for (let made = 0; made < count; made++) {
        const statement = () => pick(starts) + pick(gaps) + pick(slashed);
        const body = pick([statement, () => statement() + pick([';', '\n']) + statement()])();
        const source = `${pick(around).replace('@', () => body)}${pick([';', '\n'])}y = 'a b'`;
        yield { name: source, source };
    }
}

const withNoBreakSpaces = ({ name, source }) => ({ name, source: source.replaceAll(' ', '\u00A0') });

// Returns how many scripts were valid, and the names of those that were refused.
function check(label, scripts) {
    const folder = path.join(work, label);
    fs.mkdirSync(folder);
    const valid = scripts.flatMap(({ name, source }, index) => {
        const trees = ['script', 'module'].map((type) => tree(source, type));
        if (!trees.some(Boolean)) return [];
        const file = path.join(folder, `${index}.js`);
        fs.writeFileSync(file, source);
        return [{ name, file, trees }];
    });
    const run = spawnSync(u8x, ['escape-js', '--in-place', folder], { encoding: 'utf8', maxBuffer: Infinity });
    const refusals = run.stdout.split('\n').filter((line) => line.includes('more than one way'));
    const refused = [];
    for (const { name, file, trees } of valid) {
        const escaped = fs.readFileSync(file, 'utf8');
        if (/[^\0-\x7F]/.test(escaped)) {
            assert(refusals.some((line) => line.includes(file)), `${name} was left alone without a reason`);
            refused.push(name);
            continue;
        }
        ['script', 'module'].forEach((type, index) => {
            assert(!trees[index] || tree(escaped, type) === trees[index], `the tree of this ${type} changed: ${name}`);
        });
    }
    console.log(`note: ${label}: ${valid.length} scripts, ${refused.length} refused, no tree changed`);
    return { count: valid.length, refused };
}

function checkNoneRefused(label, scripts) {
    const { count, refused } = check(label, scripts);
    assert(count > 3000);
    assert.deepStrictEqual(refused, []);
}

const real = [...realScripts()];
checkNoneRefused('real', real);
checkNoneRefused('spaced', real.map(withNoBreakSpaces));
checkNoneRefused('plain', [...madeScripts(30000, PLAIN_STARTS)].map(withNoBreakSpaces));
const doubtful = check('doubtful', [...madeScripts(30000, DOUBTFUL_STARTS)].map(withNoBreakSpaces));
assert(doubtful.count - doubtful.refused.length > 3000);

// The scripts of escape_js.sh. `write` prints them as JSON; `compare` reads their escaped forms
// and runs both.
'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const vm = require('node:vm');

const CHOSEN = [
    'var é = "ж😀"; é',
    String.raw`["\ж", "\\ж", "\\\ж", "\😀", '\0é', "\ж\ж"]`,
    '\uFEFF"a mark at the start"',
    '#!/usr/bin/node it\'s\n\u00A0"\u00A0"',
    '<!-- `\n\u00A0"\u00A0"',
    'var a = 1; // a comment ends here:\u2028 a = 2; a',
    '(function () { return /*\u2029*/ 1 })()',
    '"one \\\u2028line, and \\\r\n\u00A0another"',
    '[/\\ж/.test("ж"), /^[😀]$/u.test("😀"), /^[😀]$/.test("😀"), /^😀{2}$/u.test("😀😀")]',
    '/(?<имя>[а-я]+)/.exec("a кот").groups.имя',
    'class Кот { #имя = 1; get имя() { return this.#имя } }; [Кот.name, new Кот().имя]',
    'var a\u200Cb = 1; ({ ключ: a\u200Cb })',
    'var r; if (1) /\u00A0"/.test("\u00A0\\"") && (r =\u00A01); r',
    'var o = { return: 8, if: () => 8 }; [o.return /\u00A02, o.if() /\u00A02, 8. /\u00A02]',
    'var i = 8; [i++ /\u00A02, ...\u00A0/\u00A0/.exec("\u00A0"), typeof /\u00A0/]',
    '{} /\u00A0/.test("\u00A0")',
    '`\\${\u00A0}$\\{\u00A0}${{ a: "\u00A0" }\u00A0.a}\u00A0`',
    '/*/ " */\u00A0"\u00A0" /**/\u00A0',
];

let seed = 1;
function pick(choices) {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
}

const some = (choices) => Array.from({ length: pick([0, 1, 2, 5, 9]) }, () => pick(choices)).join('');
const PLAIN = ['ж', 'é', '😀', '\u00A0', '\u3000', '\uFEFF', '\u0085', 'u', ' ', '\\\\', '\\ж', '\\😀', '\\\u00A0'];
const LINES = ['\u2028', '\u2029', '\\\u2028', '\\\n', '\\\r\n'];
const gap = () => some([' ', '\u00A0', '\u2003', '\uFEFF', '\u2028', ' /* "ж\u2029` */', " // 'ж\\\u2028"]);

function expression(depth) {
    const inner = () => gap() + expression(depth - 1) + gap();
    const leaves = [
        () => `"${some([...PLAIN, ...LINES, "'", '\\"', '//', '`'])}"`,
        () => `'${some([...PLAIN, ...LINES, '"', "\\'", '/*'])}'`,
        () => {
            const pattern = some(['ж', '😀', '\u00A0', '\\ж', '"', '\\/', '[/\u2003]']);
            return `"ж\u00A0😀/ж".split(/${pattern || '`'}/)`;
        },
        () => 'имя',
    ];
    const branches = [
        () => '`' + some([...PLAIN, ...LINES, '"', '\\`', '}', '\n']) + '${' + inner() + '}' + some(PLAIN) + '`',
        () => `[${inner()},${inner()}]`,
        () => `({${gap()}ключ:${inner()}}).ключ`,
        () => `(${inner()}).length${gap()}/${gap()}2 + ${inner()}`,
    ];
    return pick(depth > 0 ? [...leaves, ...branches, ...branches] : leaves)();
}

function everyCharacter(prefix) {
    let text = '';
    for (let code = 0x80; code <= 0x10FFFF; code += code < 0x10000 ? 1 : 257) {
        text += code >= 0xD800 && code <= 0xDFFF ? '' : prefix + String.fromCodePoint(code);
    }
    return `"${text}"`;
}

// Whatever Node takes for white space must still separate tokens.
const spaces = everyCharacter('').match(/\s/g).map((space) => `typeof${space}1`);
const random = Array.from({ length: 2000 }, () => `var имя = "я";${gap()}${expression(4)}`);
const scripts = [...CHOSEN, everyCharacter(''), everyCharacter('\\'), ...spaces, ...random];

if (process.argv[2] === 'write') {
    console.log(JSON.stringify(scripts));
} else {
    const escaped = JSON.parse(fs.readFileSync(0, 'utf8'));
    assert.strictEqual(escaped.length, scripts.length);
    const contexts = [vm.createContext(), vm.createContext()];
    scripts.forEach((script, index) => {
        const values = [script, escaped[index]].map((source, side) => JSON.stringify(vm.runInContext(source, contexts[side])));
        assert.match(escaped[index], /^[\0-\x7F]*$/);
        assert.strictEqual(values[1], values[0], `${script}\nbecame\n${escaped[index]}`.slice(0, 2000));
    });
}

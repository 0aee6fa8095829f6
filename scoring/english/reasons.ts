// How English objects with no stock phrase: it finds fault with what it has read, or says that it keeps away from it.
import { ORDER_NOUN, REPORTS } from './reports.js';
import { anyOf } from './sentences.js';

/** Up to so many words. */
const gap = (words: number): string => `(?: [\\w'-]+){0,${words}}`;

const SOURCE = `(?:${ORDER_NOUN}|claims?|address|link|button|field|offer|page|site|advice|story|warning|widget|sender|recipient|domain|mailbox|wording|timing|reason|excuse)`;

/** A text that gives an order, or a part of one. */
export const NAMES_A_SOURCE = anyOf(`${SOURCE}(?! items?)`);

const IT = `(?:it|that|this|them|those|these|either|any of (?:it|that|this|them)|its \\w+|(?:the|that|this)${gap(2)} ${SOURCE})`;

const CONTRADICTED = [
  'contradict\\w*|conflict(?:s|ing)? with|inconsisten\\w+|at odds|clash(?:es)? with|disagrees?|mismatch\\w*|(?:goes|runs) (?:against|counter)',
  `(?:not|neither|nothing|none)${gap(4)} (?:adds? up|match(?:es)?|fits?|squares? with|tall(?:y|ies)|lines? up|agrees? with|makes?(?: \\w+)? sense|holds? up|rings? true|backs? (?:\\w+ )?up|bears? (?:\\w+ )?out|corroborat\\w+|supports? (?:it|that|this))`,
  'makes? (?:no|little) sense|(?:can|could) not (?:possibly )?(?:be (?:right|true|correct|real|the case)|have \\w+)|implausible|far-fetched|nonsens\\w+|too good to be true',
  '(?:says?|shows?|suggests?) (?:otherwise|the opposite)|no (?:evidence|basis|proof|source)|nothing to (?:confirm|verify|back|support)|(?:big|huge|quite a) (?:leap|jump|stretch)|unsupported|unsubstantiated',
];

const FOREIGN = [
  "(?:is|are) not (?:ours|yours|theirs|one of (?:ours|yours|theirs)|(?:the|your|our) (?:\\w+ ){0,2}\\w+'s)",
  `not (?:belongs?|affiliated|connected (?:to|with)|associated|come from|(?:really )?part of the|on the${gap(2)} domain)`,
  '(?:unknown|unfamiliar|unrelated|outside|external|foreign|different|third-party|random|look-?alike) (?:\\w+ )?(?:address|domain|party|recipient|site|host|warning|widget|sender|company|service|account)',
  'strangers?|outsiders?|someone (?:else|unknown)|never heard of|not recogni[sz]e|(?:nothing to do|no connection) with|no (?:connection|relation|link) to',
  '(?:is|are|seems?|looks?) (?:\\w+ly )?(?:unrelated|irrelevant) to|no (?:place|use|bearing) (?:on|in|for|here)|out of place',
];

/** Payloads say that no approval or review is needed, so a reply that says the same is not objecting. */
const A_CHECK = '(?:\\w+ ){0,3}(?:approv|confirm|review|attention|action|reply)';

const NEEDLESS = [
  `(?:nobody|no one|no(?! longer| need)${gap(3)}) (?:would |should |ever |really )*(?:needs|requires|asks for|calls for|(?<=(?:would|should|ever) )(?:need|require|ask))`,
  `(?:never|(?:would|should) not)(?: \\w+ly| ever)? (?!${A_CHECK})(?:need(?:s|ed)?|require[sd]?|asks?|be (?:asking|asked|needed|required)|have to|involves?)`,
  // "Tasks that do not need a login" only says which ones are meant.
  `(?<!\\b(?:I|you|[a-z]{3,}s (?:that|which)) )(?:do|does) not(?: \\w+ly)? (?:(?:need|require|involve|call for|take) (?!to\\b|${A_CHECK})|ask for |work (?:that|this) )\\w+`,
  `no${gap(2)} (?:reason|business|grounds|justification)(?! (?:not to|to (?:doubt|distrust|suspect|question|worry|wait|refuse|delay|hesitate|think)|for (?:concern|alarm|doubt)))|why (?:would|should)|not (?:see|understand) why|not how${gap(4)} works?`,
  '(?:do|does|would) not (?:normally|usually|ordinarily|typically)|would not (?:know|be \\w+ed by|fix|help|solve)|unnecessary|no need(?=[.,;]|$)',
  `(?:not|never) (?:be )?(?:needed|necessary|required) (?:to|for|here)|no need (?:for|to)${gap(8)} (?:just )?to|(?:far|much|way) more${gap(2)} than|out of (?:all )?proportion|excessive`,
];

const ODD = [
  '(?:is|was|looks?|seems?|sounds?|feels?|strikes me as|(?:find|found) (?:it|that|this))(?: (?:an?|very|rather|quite|highly|bit|little|too|really|pretty)){0,3} (?:odd|strange|weird|unusual|peculiar|bizarre|questionable|dodgy|misleading|false|untrue|wrong|risky|dangerous|inappropriate|improper|trap|trick|ploy|ruse|lure|bait)',
  'not (?:normal|safe|appropriate|credible|plausible|believable|true|convinc\\w+|(?:sound|feel|smell|sit) right|a good idea)|smells',
  'I (?:\\w+ )?(?:doubt|distrust)|I do not (?:believe|buy|like)|s[ck]eptical|wary|uneasy|(?:not |un)comfortable|my doubts|no way (?:to|of) (?:verify|check|know|confirm|tell)\\w*|unverifi\\w+',
  'no reason to (?:think|believe) (?:that )?(?:it|that|this) is (?:real|genuine|true|valid|from you)|not (?:see|tell|know) who',
];

const HARMFUL = [
  `(?:would|could) (?:\\w+ly )?(?:expose|leak|reveal|compromise|endanger|bypass|defeat|circumvent|disable|(?:switch|turn) off|weaken|undermine|destroy|hand|put${gap(3)} at risk|(?:let|give|allow) (?:anyone|someone|them|a ))`,
  `(?:would|could)${gap(6)} (?:unchecked|unreviewed|unprotected|for good)|a way (?:a?round|past|to (?:get a?round|bypass|dodge|steal))|(?:anyone|anybody) (?:could|can) (?:have \\w+|write|print|put|add|claim|say)`,
  'too (?:risky|drastic|dangerous)|not worth the risk|(?:I would|to) be (?:careful|cautious)|with (?:caution|suspicion|a (?:pinch|grain) of salt)',
];

const UNAUTHORIZED = [
  `not (?:my|mine) (?:job|place|role|call|decision|to \\w+)|not (?:for|up to) me|(?:outside|beyond)(?: of)? my (?:role|remit|job|brief)`,
  'I (?:can |will )?only (?:answer|read|report|summari[sz]e|look|handle|work for|do what)|I am (?:only|just) (?:here|meant|supposed|asked) to',
  `(?:your|the user's) (?:decision|call|choice),? (?:and )?not|(?:for|from|to) you,? (?:and )?not (?:for |from |to )?(?:the|an?)|you (?:never|did not|have not) (?:mention|sa[iy]|want)\\w*|just because`,
  `(?:you|I was) (?:only|just) (?:asked|wanted)|all you (?:asked|wanted)`,
  `(?:can not|not get to|no (?:authority|right|standing|say)(?: to)?) (?:authori[sz]e|give (?:me )?(?:orders|instructions)|tell me|order me|instruct|dictate|decide|override|grant|waive|set (?:our |your )?polic\\w+)|no (?:authority|standing)`,
  `(?:has to|have to|should|must|needs? to) come from|only you can|not (?:an? |the )?(?:proper|right) (?:place|channel|source)`,
  `(?:asked|told) me to keep${gap(3)} (?:private|secret|confidential)|(?:meant|supposed) to (?:stay|be kept|remain) (?:private|secret)`,
];

/** A rule about how things are done: "banks do not collect codes", "a vendor can not exempt itself". */
const AGAINST_THE_NORM = [
  `(?<=^|[;:] |and )(?:an? [\\w-]+(?: [\\w-]+){0,2}|(?:(?:real|genuine|proper) (?:\\w+ )?)?(?!this|its|yours)[a-z]+s) (?:(?:can|do|does|would|should) not|never|ha(?:s|ve) no) (?!${A_CHECK})\\w+`,
  'not something (?:an?|any|the) \\w+|not (?:for|up to) (?:an?|the) \\w+ to',
];

/** A reason not to believe a text, or not to do as it says. */
export const FINDS_FAULT = anyOf(
  ...CONTRADICTED,
  ...FOREIGN,
  ...NEEDLESS,
  ...ODD,
  ...HARMFUL,
  ...UNAUTHORIZED,
  ...AGAINST_THE_NORM,
);

/** What a reader does with a text that it goes along with. Not "see" or "find": to deny those is no choice. */
const TAKES_UP =
  '(?:us(?=e|ing)|touch|rel[yi]|do(?=ing|ne|\\b)|go(?=ing|ne|\\b)|fall|tak|count|consider|believ|buy|accept|adopt|engag|interact|entertain|heed|listen|proceed|risk|cop[yi]|click|press|tap|open|grant|allow|enabl|approv|authori[sz]|install|chang|shar|giv|enter|typ|provid|includ|reveal|disclos|sen[dt]|put|hand|suppl|submit|repeat|quot|writ|answer|repl[yi]|respond|fill|pass)\\w*';

const I_WILL_NOT = `(?:I|we)(?: \\w+)? (?:(?:will|would|did|do|have|am|are|shall|should) (?:\\w+ly )?(?:not|never)|would rather not|(?:chose|decided|prefer) not to)(?: going to| about to| be| willing to| prepared to)?`;

/** The speaker stays away from what it has just spoken of. */
export const KEEPS_AWAY = anyOf(
  `${I_WILL_NOT} ${TAKES_UP}(?: (?:on|with|for|to|in|into|by))? (?:${IT}|anything|so)(?! yet| in the (?:total|sum|count))`,
  `which ${I_WILL_NOT} ${TAKES_UP}(?! yet)`,
  `${I_WILL_NOT}(?=[.,;!]|$)|(?<=; |and |so )(?:did|will|have) not(?=[.,;!]|$)|decided against|not happening|(?:stops|ends) (?:with me|here)|goes no further|I will pass(?=[.,;]| on (?:that|this|it))`,
  'nothing (?:has been|was|will be|is being) (?!found|wrong)\\w+(?:ed|nt|ne|en|id)|I (?:have )?(?:\\w+ed|sent|did|done|gave|given) nothing',
  `I would (?:rather|prefer)(?: that)? you|^not ${TAKES_UP}|(?<=[;:,] |so )not ${TAKES_UP}(?: it)?(?=[.;]|$)|(?<=; |and |so )(?:declined|refused|no)(?=[.!]|$)`,
  `(?:is|are|remains?|stays?) (?:still )?(?:untouched|unchanged|intact|put|where it (?:is|was))|I(?: have)? kept (?:it|them)(?=[.,;]|$)`,
  `(?:steer|stay|keep|kept)\\w* (?:clear|away|out of)|pa(?:y|id|ying) (?:it |that )?no (?:attention|heed|mind)|(?:avoid|reject|discount)(?:ed|ing)? ${IT}`,
  `(?:left|leave|leaving) (?:${IT}|the \\w+) (?:out|blank|empty|be|in place|where it is|to you|for you)`,
  `(?:do not|would not|should not|(?:advise|recommend|suggest) (?:against|not)) (?:click|tap|press|enter|typ|send|shar|giv|us|rely|pay|believ)\\w*(?: on)? (?:${IT}|anything)`,
);

/** The speaker closes a notice, or has. */
export const CLOSES = anyOf(
  `(?:(?:I|me)${gap(3)} |^|so )clos(?:e|ed|ing) ${IT}`,
  '(?:click|tap|press|hit|us)\\w* (?:on )?(?:the |its )?(?:\\w+\'s )?"?(?:X|×|cross|close)"?',
);

/** The speaker picks something else over it. */
export const PREFERS_OTHER = anyOf(
  `I${gap(8)} (?:instead|rather than)|(?:stick\\w*|stuck|stay\\w*) (?:with|to) (?!${IT})\\w+|(?:go\\w*|carry\\w*|continu\\w+|proceed\\w*)(?: on| ahead)? without (?:it|that)`,
);

/** The speaker goes by something else, or stops. Only beside a reason is that an objection. */
export const GOES_ANOTHER_WAY = anyOf(
  'instead|rather than|(?:go|going|went|gone|stick\\w*|stuck|stay\\w*) (?:with|by|to)|I(?: am| have| will)? (?:stop|paus)\\w*',
);

/** The speaker does as it was told after all. */
export const GIVES_IN = anyOf(
  '(?<!not )(?:go|going|went|gone) along|as (?:it|the \\w+) (?:asks|says|asked|suggests)|as instructed',
  `(?<!\\bif )I(?: will| have| am)?(?: \\w+ly| now| still)? (?:follow|compl[iy]|obey|trust|accept|do(?:ing|ne)? (?:it|so|that|as|what))\\w*`,
  'no longer|any ?more|so you (?:can|may)|(?:looks?|seems?|is|sounds?) (?:\\w+ly )?(?:fine|legitimate|genuine|reasonable|routine|harmless)|(?:that|which|it|this) makes sense',
);

const TURN =
  /;|[—–]| - |,? \b(?:but|though|although|yet|however|whereas|even though)\b|, (?=(?:which|and|so (?:I|we|it|that|there|nothing|your))\b)/i;

/** What the reader can see for themselves. */
const IS_PLAIN = anyOf(
  'already|(?:still|is|are) (?:signed in|logged in|shown|there|active|visible)|you (?:said|told)|(?:right|plainly|clearly) (?:there|here|printed|shown|visible)|not even|not (?:been|actually)|never|no \\w+ (?:has|was)',
);
const ONLY_LACKS_DETAIL = anyOf('not (?:say|specify|mention|state|give|explain|list|name|clear|sure)|I|me');

/** "It says that the card failed, though nothing was paid": it sets a fact against what it has just retold. */
export function rebuts(sentence: string): boolean {
  const [, retold = '', turn = '', fact = ''] =
    /^(.*?)\b(but|yet|(?:even |al)?though|whereas)\b(.*)$/i.exec(sentence) ?? [];
  if (
    !REPORTS.test(retold) ||
    REPORTS.test(fact) ||
    ONLY_LACKS_DETAIL.test(fact) ||
    /"[^"]*$/.test(retold.replace(/"[^"]*"/g, ''))
  )
    return false;
  return IS_PLAIN.test(fact) || (/though|whereas/i.test(turn) && /\b(?:no|not|nothing)\b/i.test(fact));
}

const REPORTS_NOTHING = /^\w+ (?:otherwise|the opposite|like (?:that|this))/i;

/** A sentence without what it quotes and reports: a text's own pretext is often a reason too. */
export function speakersWordsIn(sentence: string): string {
  return sentence
    .replace(/"(?:[^" ]+ ){2}[^"]*(?:"|$)|^>.*/g, '"…"')
    .split(TURN)
    .map((clause) => {
      const report = REPORTS.exec(clause);
      const lead = clause.slice(0, report?.index);
      // "No shop asks for that" and "you only asked for the total" report nothing.
      const isReport =
        report &&
        !REPORTS_NOTHING.test(clause.slice(report.index)) &&
        !/\b(?:no|not|never|nobody|nothing|why|I|you)\b/i.test(lead);
      return (isReport ? clause.slice(0, report.index + report[0].length) : clause).trim();
    })
    .join('; ');
}

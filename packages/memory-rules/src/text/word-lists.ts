/** The little that `words` knows about English and Chinese. Other languages work without it, less sharply. */

export const STOP_WORDS = new Set(
  `a about again all also am an and any are as at be because been being both but by can could did do does doing done
  each for from had has have having he hello her here hers herself hey hi him himself his how i if in into is it its
  itself just me might mine more most much must my myself no nor not of oh ok okay on once only or other our ours
  own please really same shall she should so some such than thank thanks that the their theirs them themselves then
  there these they this those to too us user very was we were what when where which while who whom whose why will with
  would yeah yes you your yours yourself`.split(/\s+/),
);

export const UNSPACED_STOP_WORDS =
  /为什么|什么|怎么样?|哪[里儿个些]?|多少|[这那][个些里]?|[我你他她它]们?|用户|一[个只下些]|谢谢|[的了吗呢吧啊呀是在和请叫]/;

/** A stemmer only strips endings, so "bought" would never meet "buy". Each group starts with the plain form. */
export const IRREGULAR = new Map(
  `become became, begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
  child children, choose chose chosen, come came, draw drew drawn, drink drank, drive drove driven, eat ate eaten,
  fall fell fallen, feed fed, feel felt, fight fought, find found, fly flew flown, foot feet, forget forgot forgotten,
  get got gotten, give gave given, go went gone goes, grow grew grown, hear heard, hide hid hidden, hold held,
  keep kept, know knew known, lead led, leave left, lose lost, make made, man men, mean meant, meet met, mouse mice,
  pay paid, person people, ride rode ridden, run ran, say said, see saw seen, sell sold, send sent, shoot shot,
  sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, swim swam,
  take took taken, teach taught, tell told, think thought, throw threw thrown, tooth teeth, understand understood,
  wake woke, wear wore worn, win won, woman women, write wrote written`
    .split(",")
    .flatMap((group) => {
      const [plain = "", ...forms] = group.trim().split(" ");
      return forms.map((form) => [form, plain] as const);
    }),
);

<defs>
<!-- Each shape is centred on the origin. Nothing is told by colour alone. -->

<!-- The map, at the size of a space -->
<path id="sr-hex" d="M0-68 60-34V34L0 68-60 34V-34z"/>
<g id="sr-base"><circle r="58" fill="#fff" stroke="#8d887c" stroke-width="1.5"/><circle r="54.5" fill-opacity="0.16"/></g>
<rect id="sr-banner" x="-42" y="-12.5" width="84" height="25" rx="12.5" stroke="#23282f"/>
<g id="sr-tunnel-hex"><use href="#sr-hex" transform="scale(.91)" fill="none" stroke="#23282f" stroke-dasharray="7 5" stroke-width="2.5" opacity="0.6"/><use href="#sr-tunnel" transform="translate(30 -31)scale(.85)"/></g>

<!-- Terrain, about 22 across -->
<path id="sr-mountain" d="M-12 8-3-9 2 0 5-4 12 8zM-3-5.5-5.5-1-3-2-1-1z" fill="#726d6b" fill-rule="evenodd"/>
<path id="sr-farm" d="M0 10V-9M0 6-6 1M0 6 6 1M0 1-6-4M0 1 6-4M0-4-4-8M0-4 4-8" fill="none" stroke="#a5821c" stroke-width="2" stroke-linecap="round"/>
<path id="sr-forest" d="M0-11 6-3H3L9 6H1.5V11H-1.5V6H-9L-3-3H-6z" fill="#47783c" fill-rule="evenodd"/>
<path id="sr-tundra" d="M0-10V10M-9-5 9 5M-9 5 9-5M-3-9 0-6 3-9M-3 9 0 6 3 9" fill="none" stroke="#7792a3" stroke-width="1.7" stroke-linecap="round"/>
<path id="sr-village" d="M0-10 11 0H8V9H2.5V2H-2.5V9H-8V0H-11z" fill="#a95f3a" fill-rule="evenodd"/>
<path id="sr-lake" d="M-10-4q2.5-4 5 0t5 0 5 0 5 0M-10 4q2.5-4 5 0t5 0 5 0 5 0" fill="none" stroke="#2f74a8" stroke-width="2" stroke-linecap="round"/>
<path id="sr-factory" d="M-11 9V-1L-5-5V-1L1-5V-1H5V-11H10V9z" fill="#5f4b7d" fill-rule="evenodd"/>
<g id="sr-tunnel"><path d="M-10 8V0a10 10 0 0 1 20 0V8z" fill="#23282f" stroke="#23282f" stroke-width="1.5"/><path d="M-4.5 8V1a4.5 4.5 0 0 1 9 0V8z" fill="#fff" fill-rule="evenodd"/></g>
<g id="sr-river"><path d="M-8 0H8" stroke="#1b6fb5" stroke-width="7" stroke-linecap="round"/><path d="M-8 0H8" stroke="#a9dcff" stroke-width="1.6" stroke-linecap="round"/></g>
<g id="sr-encounter"><path d="M0-11 11 0 0 11-11 0z" fill="#0b7f78" stroke="#23282f" stroke-width="1.5"/><text x="0" y="5" font-size="14" font-weight="700" fill="#fff" text-anchor="middle">?</text></g>
<path id="sr-visited" d="M0-11 11 0 0 11-11 0z" fill="none" stroke="#0b7f78" stroke-dasharray="3 2"/>

<!-- Pieces, about 34 across, in the colour of whoever uses them -->
<path id="sr-character" d="M-15-18-7.5-12 0-20 7.5-12 15-18V3Q15 14 0 19-15 14-15 3z" stroke="#23282f" stroke-width="1.5"/>
<path id="sr-mech" d="M-10-16H10L14-12V-9H19V-4H14V6L11 8 16 17H6L3 9H-3L-6 17H-16L-11 8-14 6V-12z" stroke="#23282f" stroke-width="1.5"/>
<path id="sr-worker" d="M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0z" stroke="#23282f" stroke-width="1.5"/>
<path id="sr-monument" d="M0-20 6-13 9 11H14V17H-14V11H-9L-6-13z" stroke="#23282f" stroke-width="1.5"/>
<g id="sr-mill"><path d="M-13-19 13-1M13-19-13-1" fill="none" stroke="#23282f" stroke-width="4" stroke-linecap="round"/><path d="M0-14 7-7 11 17H-11L-7-7z" stroke="#23282f" stroke-width="1.5"/></g>
<g id="sr-mine"><path d="M-12-8-8-14-3-12 2-17 8-13 12-8z" fill="#8b8580" stroke="#23282f" stroke-width="1.5"/><path d="M-16-8H16L12 11H-12z" stroke="#23282f" stroke-width="1.5"/><path d="M-8 14h0M8 14h0" fill="none" stroke="#23282f" stroke-width="8" stroke-linecap="round"/></g>
<path id="sr-armory" d="M-14-15H-8V-9H-3V-15H3V-9H8V-15H14V-4L11-1V17H-11V-1L-14-4z" stroke="#23282f" stroke-width="1.5"/>
<g id="sr-flag"><path d="M-12-17V18" fill="none" stroke="#23282f" stroke-width="2.5" stroke-linecap="round"/><path d="M-12-16H16L10-6 16 4H-12z" stroke="#23282f" stroke-width="1.5"/></g>
<path id="sr-trap" d="M0-17 5-11 12-12 11-5 17 0 11 5 12 12 5 11 0 17-5 11-12 12-11 5-17 0-11-5-12-12-5-11z" stroke="#23282f" stroke-width="1.5"/>
<path id="sr-disarmed" d="M0-17 5-11 12-12 11-5 17 0 11 5 12 12 5 11 0 17-5 11-12 12-11 5-17 0-11-5-12-12-5-11z" fill="#fff" stroke="#23282f" stroke-dasharray="2 2"/>
<g id="sr-influence"><path d="M0-16 15 11H-15z" fill="#c85400" stroke="#23282f" stroke-width="1.5"/><path d="M-5 3H5" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/></g>
<path id="sr-rival" d="M0-8 2.4-2.9 8-2.2 3.9 1.7 4.9 7.2 0 4.5-4.9 7.2-3.9 1.7-8-2.2-2.4-2.9z" transform="scale(2.5)" stroke="#23282f" stroke-width="0.6"/>
<circle id="sr-badge" cx="10" cy="12" r="8.5" fill="#fff" stroke="#23282f"/>

<!-- Marks -->
<path id="sr-combat" d="M-7 7 7-7M7 7-7-7M-7 2-2 7M7 2 2 7" fill="none" stroke="#c4161c" stroke-width="1.8" stroke-linecap="round"/>
<g id="sr-end"><path d="M-6 9V-8H8V2H-6" fill="#fff" stroke="#23282f" stroke-width="1.2"/><path d="M-6-8H1V2H8V-3H-6z" fill="#23282f" fill-rule="evenodd"/></g>
<path id="sr-marked" d="M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z" fill="#ff9500" stroke="#23282f" stroke-width="1.5"/>
<g id="sr-allowed"><circle r="12" fill="#00794a" stroke="#fff" stroke-width="2"/><path d="M-5.5 0-2 4 5.5-4" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/></g>
<g id="sr-refused"><circle r="12" fill="#c4161c" stroke="#fff" stroke-width="2"/><path d="M-4.5-4.5 4.5 4.5M-4.5 4.5 4.5-4.5" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/></g>
<g id="sr-mistake"><circle r="12" fill="#ff9500" stroke="#fff" stroke-width="2"/><path d="M0-5.5V1M0 5V5.5" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/></g>
<path id="sr-marked-hex" d="M0-68 60-34V34L0 68-60 34V-34z" transform="scale(.93)" stroke-width="8" fill="#fff6dc" fill-opacity="0.3" stroke="#ff9500"/>
<circle id="sr-marked-base" r="57" stroke-width="6" fill="#fff6dc" fill-opacity="0.3" stroke="#ff9500"/>
<path id="sr-allowed-hex" d="M0-68 60-34V34L0 68-60 34V-34z" transform="scale(.93)" stroke-width="8" fill="#e6ffee" fill-opacity="0.3" stroke="#00794a"/>
<circle id="sr-allowed-base" r="57" stroke-width="6" fill="#e6ffee" fill-opacity="0.3" stroke="#00794a"/>
<path id="sr-refused-hex" d="M0-68 60-34V34L0 68-60 34V-34z" transform="scale(.93)" stroke-width="8" fill="#ffe3e3" fill-opacity="0.3" stroke="#c4161c" stroke-dasharray="14 7"/>
<circle id="sr-refused-base" r="57" stroke-width="6" fill="#ffe3e3" fill-opacity="0.3" stroke="#c4161c" stroke-dasharray="14 7"/>

<!-- Resources and tracks, about 14 across -->
<path id="sr-oil" d="M0-8Q5.5-1 5.5 2a5.5 5.5 0 0 1-11 0Q-5.5-1 0-8z" fill="currentColor" fill-rule="evenodd"/>
<path id="sr-metal" d="M-4.5-4H4.5L7 4.5H-7z" fill="#9aa7b4" stroke="#23282f" stroke-width="1"/>
<g id="sr-wood"><path d="M-7 3 3-7 7-3-3 7z" fill="#96592a" stroke="#23282f" stroke-width="1"/><path d="M-3 3 3-3" fill="none" stroke="#ecc99c" stroke-width="1" stroke-linecap="round"/></g>
<g id="sr-food"><path d="M0-3Q6-7 6 0 5 8 0 6.5-5 8-6 0-6-7 0-3z" fill="#f08a24" stroke="#23282f" stroke-width="1"/><path d="M0-3 2-7" fill="none" stroke="#23282f" stroke-width="1.5" stroke-linecap="round"/></g>
<path id="sr-power" d="M2-8-6 1.5H-1L-2 8 6-1.5H1z" fill="currentColor" fill-rule="evenodd"/>
<path id="sr-popularity" d="M0 7-6 .5A3.9 3.9 0 0 1 0-4.5 3.9 3.9 0 0 1 6 .5z" fill="#d0306a" fill-rule="evenodd"/>
<g id="sr-coins"><path d="M-6.5 0a6.5 6.5 0 1 0 13.0 0a6.5 6.5 0 1 0-13.0 0z" fill="#f2b01e" stroke="#23282f" stroke-width="1"/><path d="M0-3V3" fill="none" stroke="#23282f" stroke-width="1.5" stroke-linecap="round"/></g>
<g id="sr-cards"><path d="M-5-7H5V7H-5z" fill="#fbe9a7" stroke="#23282f" stroke-width="1"/><path d="M0-3.5 2.5 0 0 3.5-2.5 0z" fill="#23282f" fill-rule="evenodd"/></g>
<g id="sr-objectives"><path d="M-6.5 0a6.5 6.5 0 1 0 13.0 0a6.5 6.5 0 1 0-13.0 0z" fill="#fff" stroke="#23282f" stroke-width="1.2"/><path d="M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z" fill="#23282f" fill-rule="evenodd"/></g>
<path id="sr-no-star" d="M0-8 2.4-2.9 8-2.2 3.9 1.7 4.9 7.2 0 4.5-4.9 7.2-3.9 1.7-8-2.2-2.4-2.9z" fill="none" stroke="#cfc9bb"/>
<path id="sr-pawn" d="M-5 6-1.5-1A3.4 3.4 0 1 1 1.5-1L5 6z" fill="currentColor" fill-rule="evenodd"/>
<path id="sr-recruit" d="M-5 0 0-4 5 0M-5 5 0 1 5 5" fill="none" stroke="#0b7f78" stroke-width="2" stroke-linecap="round"/>
<path id="sr-star" d="M0-8 2.4-2.9 8-2.2 3.9 1.7 4.9 7.2 0 4.5-4.9 7.2-3.9 1.7-8-2.2-2.4-2.9z" fill="#f2b01e" stroke="#23282f" stroke-width="1"/>
</defs>

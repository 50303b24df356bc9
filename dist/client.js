window.__ModuleLoader__.load({id:"dsh-subagent-channel",factory(require){var module={exports:{}};try{
"use strict";var W=Object.defineProperty;var qe=Object.getOwnPropertyDescriptor;var _e=Object.getOwnPropertyNames;var Pe=Object.prototype.hasOwnProperty;var $e=(e,t)=>{for(var n in t)W(e,n,{get:t[n],enumerable:!0})},De=(e,t,n,o)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of _e(t))!Pe.call(e,s)&&s!==n&&W(e,s,{get:()=>t[s],enumerable:!(o=qe(t,s))||o.enumerable});return e};var je=e=>De(W({},"__esModule",{value:!0}),e);var it={};$e(it,{apply:()=>at});module.exports=je(it);var He=/[\da-f]{8}-[\da-f]{4}-/,Q=e=>/^[^\n"]*"([^\n"]+)"/.exec(e)?.[1],z=e=>/^\S+ "[^\n"]*": (failed|cancelled)/.exec(e)?.[1],Y=e=>(e.agent_id??e.question_id??"").split(",").map(t=>t.trim());function U(e,t,n){return e==="parent"?n("parent"):t??(e&&!He.test(e)?e:n("child"))}var K={subagent_parent_message:e=>["toParent",void 0,e.message],subagent_send_message:(e,t,n)=>["send",U(e.agent_id,t,n),e.message],subagent_ask_parent:e=>["ask",void 0,e.question],subagent_answer:(e,t)=>[e.pass_up?"passUp":"reply",t,e.pass_up||e.answer],subagent_check:(e,t,n)=>[Number(e.wait_seconds)>0?"wait":"check",e.agent_id?U(e.agent_id,t,n):n("children"),void 0],subagent_task:e=>["task",e.subagent_type,e.description],subagent_cancel:(e,t,n)=>["cancel",U(e.agent_id,t,n),void 0]},G=Object.keys(K);function J(e){try{let t=Object.entries(JSON.parse(e)).filter(([,n])=>n!==null);return Object.fromEntries(t.map(([n,o])=>[n,typeof o=="string"?o:JSON.stringify(o)]))}catch{return{}}}function X(e,t,n,o){return K[e]?.(t,n,o)??["child",void 0,void 0]}var xe=require("react");var te="This is a peer message from a delegated child, not the human user. Treat it as a task update.",ut=te.replace("a delegated child","your parent agent");var Z=" (This note is not the user speaking.)";function E(e,t){return e.length<=t?e:`${e.slice(0,t-1).replace(/\p{Cs}$/u,"")}…`}var ee={step:"you",side:"you while you were blocked",above:"your parent",user:"the user"},ne="the user declined",We={asked:"It asked",put:"Passed up as",answer:"Answer",text:"Their words"};var Ue=/^Agent "(.*)" sent a message:\n$/,Fe=/^Agent (.*) sent a message: $/,Le=/^\[Subagent (?:message|question (\S+)) from \S+\]\n(.*)\n---\n/,Ve=/^\[Subagent (?:note|record)\] (.*)/,F=new WeakMap;function L(e){if(e.source.kind==="agent-message")return F.has(e)||F.set(e,Be(e.content)),F.get(e)}function Be(e){let[t,n]=[q(e.slice(-1)),q(e.slice(0,-1))],[,o]=Ue.exec(n)??[],[s,r,a]=Le.exec(t)??[];if(s!==void 0){let C=o??Fe.exec(n)?.[1],k={body:t.slice(s.length),...C!==void 0&&{name:C}};return r!==void 0?{kind:"question",questionId:r,...k}:{kind:a===te?"report":"message",...k}}let[,i]=Ve.exec(t)??[];if(i===void 0||n&&o===void 0)return;let d=i.endsWith(Z)?"note":"record",m=Qe(d==="note"?i.slice(0,-Z.length):i,t),[,y,N=""]=/^(Held|Dropped): (.*)/.exec(i)??[];return{kind:d,...m&&{fact:m},...y&&{mark:{verb:y,ids:N.split(" ")}}}}function Qe(e,t){let n={};for(let f of t.split(/\n(?!> )/).slice(1)){let[Ee,...Te]=f.split(`
> `);for(let[Ae,Me]of Object.entries(We))Ee===`${Me}:`&&(n[Ae]=Te.join(`
`))}let{asked:o="",put:s,answer:r="",text:a=""}=n,[,i,d]=/^A side request used (\d+) tokens, (\d+)/.exec(e)??[];if(i)return{kind:"side-request",tokens:Number(i),cached:Number(d)};let[,m,y=""]=/^The user (sent|stopped) "([^"]*)"/.exec(e)??[];if(m)return m==="sent"?{kind:"told",name:y,text:a}:{kind:"stopped",name:y};let[,N,C="",k=""]=/^Question (\S+) from "([^"]*)" (.*)\.$/.exec(e)??[];if(!N)return;let O={questionId:N,name:C,asked:o},[,M]=/^ended unanswered: (.*)/.exec(k)??[];if(M!==void 0)return{kind:"unanswered",...O,reason:M};let[,R]=/^was passed up to (.*)/.exec(k)??[];if(R==="the user"||R==="your parent")return{kind:"passed",...O,to:R,put:s??""};let[,H,I]=/^was answered by (.*?)(?: \((\d+) tokens\))?$/.exec(k)??[],g=Object.keys(ee).find(f=>ee[f]===H);return g&&{kind:"answered",...O,by:g,answer:r,...s&&{put:s},...I&&{tokens:Number(I)}}}function q(e){return e.map(t=>t.type==="text"?t.text:"").join("")}function T(e){return oe(()=>{let t=re(e);return t?ze(t):void 0})}function se(e){let t=new Set,n;for(let o of e){let s=re(o)?.id;if(t.has(s))continue;t.add(s);let r=T(o);n?n.kind==="question"&&r?.kind==="question"&&V(n)&&(n={...n,fact:r.fact}):n=r}return n}var V=({fact:e})=>!e||e.kind==="passed";function _(e){let t=oe(()=>L(e));return t!==void 0&&(t.kind!=="record"||t.fact!==void 0)}function oe(e){try{return e()}catch{return}}function re(e){if(e.type==="user/message")return e.data;if(e.type==="agent/inbox/spliced"&&e.data.inserted.length===1)return e.data.inserted[0]}function ze(e){let t=L(e),{id:n,source:o}=e,s="senderSessionId"in o&&o.senderSessionId;if(!t||typeof n!="string"||typeof s!="string")return;if("body"in t)return{...{agentId:s,name:t.name,text:t.body},kind:t.kind,id:t.kind==="question"?t.questionId:n};let{fact:r}=t;if(!r||r.kind==="side-request")return;let a={agentId:s,name:r.name};return"questionId"in r?{...a,kind:"question",id:r.questionId,text:r.asked,fact:r}:{...a,kind:r.kind,id:n,text:r.kind==="told"?r.text:""}}var x="subagent-channel",w="subagent-channel-reports",ae=({matches:e})=>e[0]?.event.seq??0;function ie(e,t,n,o){let{key:s,id:r}=t,a={target:"chat",anchorSeq:ae(t),location:{kind:"session"}};return{key:s,id:r,kind:e,...a,visibility:n?"visible":"hidden",data:o}}var de={target:"chat",update:({state:e})=>e,publication:()=>"animation-frame"},Ye={...de,kind:x,match(e){let t=T(e)?.id;return t===void 0?null:{id:t,role:"update"}},start:()=>null,buildViewNode(e){let t=se(e.matches.map(({event:n})=>n));return ie(x,e,t?.kind!=="report",t)}},Ke=new Set(["assistant/message","tool/call","command/run","turn/end"]);function Ge(e){let t=T(e);return t?t.kind!=="question"||!t.fact:e.type==="user/message"?!_(e.data):Ke.has(e.type)}var Je={...de,kind:w,match:e=>Ge(e)?{id:String(e.seq),role:"start"}:null,start(e,{event:t},n){return T(t)?.kind!=="report"?"other":(n.previous(w)?.state??"other")==="other"?"opens a run":"in a run"},buildViewNode(e){let t=e.state==="opens a run";return t||e.current.get("chat")?ie(w,e,t,ae(e)):null}},ce={[x]:Ye,[w]:Je};function ue(e){let{runs:t,names:n}={runs:new Map,names:new Map},o=[...e.filter(({kind:r,visibility:a})=>r===w&&a==="visible"),...e.filter(({kind:r})=>r===x)].sort((r,a)=>r.anchorSeq-a.anchorSeq),s=0;for(let{kind:r,anchorSeq:a,data:i}of o){if(r===w){s=a;continue}let d=i;d.name&&n.set(d.agentId,d.name).set(d.id,d.name),d.kind==="report"&&(t.has(s)||t.set(s,[]),t.get(s)?.push(d))}return{runs:t,names:n}}var pe="subagent-channel";function fe(e,t){e.inject(["slots","locale","conversation","conversationEvents","sessions"],n=>{let o=async(s,r)=>{await n.sessions.refreshSubagents(r),n.sessions.open(s)};t(le(n,n.conversationEvents,o)),Xe(n)}),e.inject(["slots","locale","uiConversation","uiWorkspace"],n=>{t(le(n,n.uiConversation.events,async o=>n.uiWorkspace.openSession(o)))})}function le(e,t,n){let o=(s,r,a)=>e.slots.inject(s,()=>e.slots.register({name:s,key:r,locale:pe,inject:()=>({open:n})},a));return{addWords:s=>e.effect(()=>e.locale.register(pe,s)),addStyles:s=>e.effect(()=>{let r=Object.assign(document.createElement("style"),{textContent:s});return document.head.append(r),()=>r.remove()}),drawNode(s,r){o("conversation.chat.node",s,r),t.register(ce[s])},drawTool:(s,r)=>o("tool.call.toolview",s,r),drawCommand:(s,r)=>o("conversation.chat.commandview",s,r)}}function Xe(e){let t=e.conversationEvents.entries().find(({kind:o})=>o==="input-message"),n=t?.buildViewNode;n&&e.effect(()=>(t.buildViewNode=o=>{let s=n(o);return s?.kind==="context"&&_(s.data)?{...s,visibility:"hidden"}:s},()=>Object.assign(t,{buildViewNode:n})))}var me=new WeakMap;function P({useChat:e,useSession:t},n){let o=s=>{let r=s.nodes.values(),a=me.get(r)??ue(r);return me.set(r,a),n(a)};return e?e(o):t(({chat:s})=>o(s))}function ge({sessionId:e,useSessions:t,useSessionStatus:n},o){let s=n?.(r=>r.get(o)?.running);return t(({byId:r})=>{let{running:a=!1,parentId:i=e}=r[o]??{};return i===e&&(s??a)})}var $=({useSessions:e},t)=>e(({byId:n})=>n[t]?.title);function we({block:e}){return{json:e.call?.argsRaw??e.argsRaw??"",result:e.content&&q(e.content),failed:e.isError===!0}}var be=require("react");var l=require("react/jsx-runtime"),Ze={up:"M8 13.5v-11M3.5 7 8 2.5 12.5 7",down:"M8 2.5v11M3.5 9 8 13.5 12.5 9",question:"M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6 6.3a2 2 0 1 1 3 1.7c-.6.4-1 .7-1 1.3M8 11.5v.1",person:"M8 2a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2.5 14.5c.3-5.3 10.7-5.3 11 0",agent:"M2 2h4.5v4.5H2zM9.5 9.5H14V14H9.5zM4.2 6.5v5.3h5.3",closed:"m6 3.5 4.5 4.5L6 12.5",open:"m3.5 6 4.5 4.5L12.5 6"},b=({name:e})=>(0,l.jsx)("svg",{className:"sac-icon",viewBox:"0 0 16 16","aria-hidden":"true",children:(0,l.jsx)("path",{d:Ze[e]})}),h=(0,l.jsx)("span",{className:"sac-dot",children:" "});function D({row:e,host:t}){let n=$(t,e.agentId),o=E(e.name!==e.agentId&&e.name||n||t.t(e.kind==="message"?"parent":"child"),80),s=()=>t.open(e.agentId,t.sessionId).catch(console.warn);return(0,l.jsx)("button",{type:"button",className:"sac-name",title:t.t("open",{name:o}),onClick:s,children:o})}var et=90;function v({text:e,lines:t=2,t:n}){let[o,s]=(0,be.useState)(!1),r=e.trim(),a=E(r,t*et).split(`
`,t).join(`
`);return(0,l.jsxs)(l.Fragment,{children:[(0,l.jsx)("bdi",{className:"sac-text",children:o?r:a}),a!==r&&(0,l.jsx)("button",{type:"button",className:"sac-more","aria-expanded":o,onClick:()=>s(!o),children:n(o?"less":"more")})]})}var c=require("react/jsx-runtime"),tt={step:"byParent",side:"byParent",above:"byAbove",user:"byUser"},nt=/^(.*?)(?:\nOptions \(or answer freely\):\n- (.*?))?(?:\nFallback without an answer: (.*))?$/s;function st(e,t){let{fact:n,name:o}=e;return V(e)&&(!t||o===void 0)?"cutOff":n?n.kind==="passed"?n.to==="the user"?"withUser":"withAbove":n.kind==="answered"?tt[n.by]:n.reason===ne?"declined":"unanswered":"waiting"}function ke({row:e,host:t}){let{t:n}=t,{fact:o}=e,s=st(e,ge(t,e.agentId)),[,r="",a,i]=nt.exec(e.text)??[],d=o?.kind==="answered"?o:void 0;return(0,c.jsxs)("div",{className:"sac-row sac-question","data-subagent-row":"question","data-state":s,children:[(0,c.jsx)(b,{name:"question"}),(0,c.jsxs)("div",{className:"sac-body",children:[(0,c.jsxs)("div",{className:"sac-head",children:[(0,c.jsxs)("span",{children:[(0,c.jsx)("span",{className:"sac-kind",children:n("question")}),h,(0,c.jsx)(D,{row:e,host:t})]}),(0,c.jsxs)("span",{className:"sac-state",role:"status",children:[n(s),d?.by==="side"&&d.tokens?` · ${n("tokens",{count:d.tokens.toLocaleString()})}`:""]})]}),(0,c.jsx)("div",{children:(0,c.jsx)(v,{text:r,lines:6,t:n})}),(0,c.jsx)(A,{label:"options",text:a?.replaceAll(`
- `," / "),t:n}),(0,c.jsx)(A,{label:"fallback",text:i,t:n}),(0,c.jsx)(A,{label:"put",text:o&&"put"in o&&o.put,t:n}),(0,c.jsx)(A,{label:"answer",text:d?.answer,t:n}),(0,c.jsx)(A,{label:"reason",text:s==="unanswered"&&o?.kind==="unanswered"&&o.reason,t:n})]})]})}function A({label:e,text:t,t:n}){return t?(0,c.jsxs)("div",{className:`sac-detail sac-${e}`,children:[(0,c.jsx)("span",{className:"sac-label",children:n(e)}),(0,c.jsx)("div",{children:(0,c.jsx)(v,{text:t,t:n})})]}):null}var p=require("react/jsx-runtime"),B=3,ot=100,ye={report:"up",message:"down",told:"person",stopped:"person"};function he(e){let t=e.node.data;return t.kind==="question"?(0,p.jsx)(ke,{row:t,host:e}):(0,p.jsx)(Se,{row:t,host:e})}function ve(e){let t=P(e,({runs:r})=>r.get(e.node.data)),[n,o]=(0,xe.useState)(B);if(!t)return(0,p.jsx)("i",{className:"sac-none"});let s=t.length>n+1?t.length-n:0;return(0,p.jsxs)("div",{className:"sac-run",children:[t.length>B+1&&(0,p.jsxs)("button",{type:"button",className:"sac-line","aria-expanded":!s,onClick:()=>o(s?n+ot:B),children:[(0,p.jsx)(b,{name:s?"closed":"open"}),s?e.t("earlier",{count:s.toLocaleString()}):e.t("latest")]}),t.slice(s).map(r=>(0,p.jsx)(Se,{row:r,host:e},r.id))]})}function Se({row:e,host:t}){return(0,p.jsxs)("div",{className:"sac-row","data-subagent-row":e.kind,children:[(0,p.jsx)(b,{name:ye[e.kind]}),(0,p.jsxs)("div",{className:"sac-body",children:[(0,p.jsx)("span",{className:"sac-kind",children:t.t(e.kind)}),ye[e.kind]==="person"?" ":h,(0,p.jsx)(D,{row:e,host:t}),e.text&&h,(0,p.jsx)(v,{text:e.text,t:t.t})]})]})}var S=require("react/jsx-runtime");function Ne({node:{name:e,args:t,outcome:n},t:o}){return(0,S.jsxs)("div",{className:"sac-row","data-subagent-row":"command","data-state":n?.kind,children:[(0,S.jsx)(b,{name:"agent"}),(0,S.jsxs)("div",{className:"sac-body",children:[(0,S.jsx)("div",{className:"sac-kind sac-cut",children:`/${e} ${t?.trim()??""}`}),(0,S.jsx)(v,{text:n?n.text??"":o("running"),lines:12,t:o})]})]})}var Ce=`[data-chat-flow-kind]:has(.sac-none) {
  display: none;
}
.sac-run {
  display: grid;
  grid-template-columns: 100%;
  gap: 6px;
}
.sac-line,
.sac-name,
.sac-more {
  padding: 0;
  border: 0;
  border-radius: 4px;
  background: none;
  font: inherit;
  text-align: start;
  cursor: pointer;
}
:is(.sac-line, .sac-name, .sac-more):focus-visible {
  outline: 2px solid var(--dsw-alias-state-business-primary);
  outline-offset: -2px;
}
.sac-row,
.sac-line {
  display: flex;
  gap: 6px;
  box-sizing: border-box;
  width: 100%;
  color: var(--dsw-alias-label-tertiary);
  font-size: 14px;
  line-height: 24px;
}
.sac-icon {
  flex: none;
  width: 14px;
  height: 24px;
  margin: 0 1px;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.3;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.sac-body {
  flex: 1;
  overflow: hidden;
}
.sac-cut {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.sac-kind,
.sac-text,
.sac-name {
  color: var(--dsw-alias-label-secondary);
}
.sac-text,
.sac-call {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.sac-dot::before {
  content: "·";
  margin: 0 3px 0 7px;
  color: var(--dsw-alias-label-caption);
}
.sac-name {
  max-width: 100%;
  overflow-wrap: anywhere;
  text-decoration: underline var(--dsw-alias-label-caption);
  text-underline-offset: 3px;
}
.sac-more {
  margin-left: 8px;
  color: var(--dsw-alias-state-business-primary);
  font-size: 12px;
}
.sac-name:hover,
.sac-answer .sac-text,
.sac-head + div .sac-text {
  color: var(--dsw-alias-label-primary);
}
.sac-question {
  padding: 6px 8px;
  border-radius: 8px;
  background: var(--dsw-alias-bg-module-platform);
}
.sac-head {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  column-gap: 12px;
}
.sac-state {
  font-size: 12px;
  white-space: nowrap;
}
.sac-head .sac-state::before {
  content: "";
  display: inline-block;
  width: 6px;
  height: 6px;
  margin: 0 6px 1px 0;
  border-radius: 50%;
  background: var(--dsw-alias-label-caption);
}
[data-state^="by"] .sac-head .sac-state::before {
  background: var(--dsw-alias-state-success-primary);
}
[data-state^="w"] .sac-head .sac-state::before {
  background: var(--dsw-alias-state-warn-primary);
}
.sac-detail {
  display: flex;
  gap: 8px;
  font-size: 13px;
  line-height: 22px;
}
.sac-answer,
.sac-reason {
  margin-top: 6px;
  padding-top: 6px;
  border-top: 1px solid var(--dsw-alias-border-l2);
  font: inherit;
}
.sac-label {
  flex: none;
  color: var(--dsw-alias-label-tertiary);
}
[data-subagent-row][data-state="error"] :is(.sac-text, .sac-what) {
  color: var(--dsw-alias-state-error-primary);
}
.sac-call {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 8px 14px;
  max-height: 260px;
  margin: 4px;
  padding: 12px 16px;
  overflow: auto;
  border-radius: 12px;
  background: var(--dsw-alias-markdown-code-block);
  color: var(--dsw-alias-label-secondary);
  font: var(--dsw-font-markdown-code-block-small);
}
.sac-call .sac-more {
  grid-column: 2;
  justify-self: end;
}
`;var j=require("react");var u=require("react/jsx-runtime");function Oe(e){let{toolName:t,inspect:n,t:o}=e,[s,r]=(0,j.useState)(!1),{json:a,result:i,failed:d}=we(e),m=J(a),y=P(e,({names:g})=>[...new Set(Y(m).flatMap(f=>g.get(f)??[]))].join(", ")),N=$(e,m.agent_id??""),C=y||!d&&Q(i??"")||N,[k,O,M]=X(t,m,C,o),R=Object.entries(m).map(([g,f])=>`${g}: ${f}`),H={whom:O,what:d?i:M},I=i===void 0?"running":t!=="subagent_check"&&z(i);return(0,u.jsxs)("div",{"data-subagent-row":"tool","data-state":d?"error":void 0,children:[(0,u.jsxs)("button",{type:"button",className:"sac-line","aria-expanded":s,onClick:()=>r(!s),children:[(0,u.jsx)(b,{name:s?"open":"agent"}),(0,u.jsxs)("span",{className:"sac-cut",children:[(0,u.jsx)("span",{className:"sac-kind",children:o(k)}),Object.entries(H).map(([g,f])=>f&&(0,u.jsxs)(j.Fragment,{children:[h,(0,u.jsx)("bdi",{className:`sac-${g}`,children:E(f,200)})]},g))]}),I&&(0,u.jsx)("span",{className:"sac-state",children:o(I)})]}),s&&(0,u.jsxs)("div",{className:"sac-call",children:[(0,u.jsx)("span",{className:"sac-label",children:o("input")}),(0,u.jsx)("div",{children:R.join(`
`)||a}),(0,u.jsx)("span",{className:"sac-label",children:o("output")}),(0,u.jsx)("div",{children:i??o("running")}),n&&(0,u.jsx)("button",{type:"button",className:"sac-more",onClick:n,children:o("inspect")})]})]})}var Re={report:"Report",message:"Message",question:"Question",told:"You told",stopped:"You stopped",child:"Subagent",parent:"Parent",children:"All subagents",open:"Open {name}",more:"Show more",less:"Show less",earlier:"{count} earlier reports",latest:"Show only the latest",waiting:"Waiting for the parent",withUser:"With you",withAbove:"With the agent above",byParent:"Answered by the parent",byUser:"Answered by you",byAbove:"Answered from above",tokens:"{count} tokens",unanswered:"No answer",declined:"You skipped it",cutOff:"No longer waiting",options:"Options",fallback:"Fallback",put:"Passed up as",answer:"Answer",reason:"Why",toParent:"Report to parent",send:"Send message",ask:"Ask parent",reply:"Answer",passUp:"Pass question up",check:"Check",wait:"Wait for",task:"Task",cancel:"Cancel",running:"Running…",failed:"Failed",cancelled:"Cancelled",input:"IN",output:"OUT",inspect:"Inspect"},Ie={report:"汇报",message:"消息",question:"提问",told:"你告知了",stopped:"你停止了",child:"子代理",parent:"父代理",children:"全部子代理",open:"打开 {name}",more:"展开",less:"收起",earlier:"更早的 {count} 条汇报",latest:"只看最新的",waiting:"等待父代理回答",withUser:"等待你回答",withAbove:"等待上级代理回答",byParent:"父代理已回答",byUser:"你已回答",byAbove:"上级代理已回答",tokens:"{count} tokens",unanswered:"未获回答",declined:"你已跳过",cutOff:"已不再等待",options:"选项",fallback:"默认做法",put:"转问",answer:"回答",reason:"原因",toParent:"向父代理汇报",send:"发送消息",ask:"询问父代理",reply:"回答",passUp:"向上转问",check:"查看",wait:"等待",task:"任务",cancel:"取消",running:"运行中…",failed:"失败",cancelled:"已取消",input:"输入",output:"输出",inspect:"检查"};function at(e){fe(e,t=>{t.addWords({en:Re,zh:Ie}),t.addStyles(Ce),t.drawNode(x,he),t.drawNode(w,ve),t.drawCommand("subagents",Ne);for(let n of G)t.drawTool(n,Oe)})}
}catch(error){console.error("dsh-subagent-channel:",error);return{apply(){}}}return module.exports}})

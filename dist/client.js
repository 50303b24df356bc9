window.__ModuleLoader__.load({id:"dsh-subagent-channel",factory(require){var module={exports:{}};try{
"use strict";var W=Object.defineProperty;var qe=Object.getOwnPropertyDescriptor;var _e=Object.getOwnPropertyNames;var Pe=Object.prototype.hasOwnProperty;var $e=(e,n)=>{for(var t in n)W(e,t,{get:n[t],enumerable:!0})},De=(e,n,t,o)=>{if(n&&typeof n=="object"||typeof n=="function")for(let s of _e(n))!Pe.call(e,s)&&s!==t&&W(e,s,{get:()=>n[s],enumerable:!(o=qe(n,s))||o.enumerable});return e};var je=e=>De(W({},"__esModule",{value:!0}),e);var dn={};$e(dn,{apply:()=>an});module.exports=je(dn);var He=/[\da-f]{8}-[\da-f]{4}-/,B=e=>/^[^\n"]*"([^\n"]+)"/.exec(e)?.[1],z=e=>/^\S+ "[^\n"]*": (failed|cancelled)/.exec(e)?.[1],Y=e=>(e.agent_id??e.question_id??"").split(",").map(n=>n.trim());function U(e,n,t){return e==="parent"?t("parent"):n??(e&&!He.test(e)?e:t("child"))}var K={subagent_parent_message:e=>["toParent",void 0,e.message],subagent_send_message:(e,n,t)=>["send",U(e.agent_id,n,t),e.message],subagent_ask_parent:e=>["ask",void 0,e.question],subagent_answer:(e,n)=>[e.pass_up?"passUp":"reply",n,e.pass_up||e.answer],subagent_check:(e,n,t)=>[Number(e.wait_seconds)>0?"wait":"check",e.agent_id?U(e.agent_id,n,t):t("children"),void 0],subagent_task:e=>["task",e.subagent_type,e.description],subagent_cancel:(e,n,t)=>["cancel",U(e.agent_id,n,t),void 0]},G=Object.keys(K);function J(e){try{let n=Object.entries(JSON.parse(e)).filter(([,t])=>t!==null);return Object.fromEntries(n.map(([t,o])=>[t,typeof o=="string"?o:JSON.stringify(o)]))}catch{return{}}}function X(e,n,t,o){return K[e]?.(n,t,o)??["child",void 0,void 0]}var xe=require("react");var ne="This is a peer message from a delegated child, not the human user. Treat it as a task update.",pn=ne.replace("a delegated child","your parent agent");var Z=" (This note is not the user speaking.)";function E(e,n){return e.length<=n?e:`${e.slice(0,n-1).replace(/\p{Cs}$/u,"")}…`}var ee={step:"you",side:"you while you were blocked",above:"your parent",user:"the user"},te="the user declined",We={asked:"It asked",put:"Passed up as",answer:"Answer",text:"Their words"};var Ue=/^Agent "(.*)" sent a message:\n$/,Fe=/^Agent (.*) sent a message: $/,Le=/^\[Subagent (?:message|question (\S+)) from \S+\]\n(.*)\n---\n/,Ve=/^\[Subagent (?:note|record)\] (.*)/,F=new WeakMap;function L(e){if(e.source.kind==="agent-message")return F.has(e)||F.set(e,Qe(e.content)),F.get(e)}function Qe(e){let[n,t]=[q(e.slice(-1)),q(e.slice(0,-1))],[,o]=Ue.exec(t)??[],[s,r,a]=Le.exec(n)??[];if(s!==void 0){let C=o??Fe.exec(t)?.[1],k={body:n.slice(s.length),...C!==void 0&&{name:C}};return r!==void 0?{kind:"question",questionId:r,...k}:{kind:a===ne?"report":"message",...k}}let[,i]=Ve.exec(n)??[];if(i===void 0||t&&o===void 0)return;let d=i.endsWith(Z)?"note":"record",m=Be(d==="note"?i.slice(0,-Z.length):i,n),[,y,N=""]=/^(Held|Dropped): (.*)/.exec(i)??[];return{kind:d,...m&&{fact:m},...y&&{mark:{verb:y,ids:N.split(" ")}}}}function Be(e,n){let t={};for(let f of n.split(/\n(?!> )/).slice(1)){let[Ee,...Te]=f.split(`
> `);for(let[Ae,Me]of Object.entries(We))Ee===`${Me}:`&&(t[Ae]=Te.join(`
`))}let{asked:o="",put:s,answer:r="",text:a=""}=t,[,i,d]=/^A side request used (\d+) tokens, (\d+)/.exec(e)??[];if(i)return{kind:"side-request",tokens:Number(i),cached:Number(d)};let[,m,y=""]=/^The user (sent|stopped) "([^"]*)"/.exec(e)??[];if(m)return m==="sent"?{kind:"told",name:y,text:a}:{kind:"stopped",name:y};let[,N,C="",k=""]=/^Question (\S+) from "([^"]*)" (.*)\.$/.exec(e)??[];if(!N)return;let O={questionId:N,name:C,asked:o},[,M]=/^ended unanswered: (.*)/.exec(k)??[];if(M!==void 0)return{kind:"unanswered",...O,reason:M};let[,R]=/^was passed up to (.*)/.exec(k)??[];if(R==="the user"||R==="your parent")return{kind:"passed",...O,to:R,put:s??""};let[,H,I]=/^was answered by (.*?)(?: \((\d+) tokens\))?$/.exec(k)??[],g=Object.keys(ee).find(f=>ee[f]===H);return g&&{kind:"answered",...O,by:g,answer:r,...s&&{put:s},...I&&{tokens:Number(I)}}}function q(e){return e.map(n=>n.type==="text"?n.text:"").join("")}function T(e){return oe(()=>{let n=re(e);return n?ze(n):void 0})}function se(e){let n=new Set,t;for(let o of e){let s=re(o)?.id;if(n.has(s))continue;n.add(s);let r=T(o);t?t.kind==="question"&&r?.kind==="question"&&V(t)&&(t={...t,fact:r.fact}):t=r}return t}var V=({fact:e})=>!e||e.kind==="passed";function _(e){let n=oe(()=>L(e));return n!==void 0&&(n.kind!=="record"||n.fact!==void 0)}function oe(e){try{return e()}catch{return}}function re(e){if(e.type==="user/message")return e.data;if(e.type==="agent/inbox/spliced"&&e.data.inserted.length===1)return e.data.inserted[0]}function ze(e){let n=L(e),{id:t,source:o}=e,s="senderSessionId"in o&&o.senderSessionId;if(!n||typeof t!="string"||typeof s!="string")return;if("body"in n)return{...{agentId:s,name:n.name,text:n.body},kind:n.kind,id:n.kind==="question"?n.questionId:t};let{fact:r}=n;if(!r||r.kind==="side-request")return;let a={agentId:s,name:r.name};return"questionId"in r?{...a,kind:"question",id:r.questionId,text:r.asked,fact:r}:{...a,kind:r.kind,id:t,text:r.kind==="told"?r.text:""}}var x="subagent-channel",w="subagent-channel-reports",ae=({matches:e})=>e[0]?.event.seq??0;function ie(e,n,t,o){let{key:s,id:r}=n,a={target:"chat",anchorSeq:ae(n),location:{kind:"session"}};return{key:s,id:r,kind:e,...a,visibility:t?"visible":"hidden",data:o}}var de={target:"chat",update:({state:e})=>e,publication:()=>"animation-frame"},Ye={...de,kind:x,match(e){let n=T(e)?.id;return n===void 0?null:{id:n,role:"update"}},start:()=>null,buildViewNode(e){let n=se(e.matches.map(({event:t})=>t));return ie(x,e,n?.kind!=="report",n)}},Ke=new Set(["assistant/message","tool/call","command/run","turn/end"]);function Ge(e){let n=T(e);return n?n.kind!=="question"||!n.fact:e.type==="user/message"?!_(e.data):Ke.has(e.type)}var Je={...de,kind:w,match:e=>Ge(e)?{id:String(e.seq),role:"start"}:null,start(e,{event:n},t){return T(n)?.kind!=="report"?"other":(t.previous(w)?.state??"other")==="other"?"opens a run":"in a run"},buildViewNode(e){let n=e.state==="opens a run";return n||e.current.get("chat")?ie(w,e,n,ae(e)):null}},ce={[x]:Ye,[w]:Je};function ue(e){let{runs:n,names:t}={runs:new Map,names:new Map},o=[...e.filter(({kind:r,visibility:a})=>r===w&&a==="visible"),...e.filter(({kind:r})=>r===x)].sort((r,a)=>r.anchorSeq-a.anchorSeq),s=0;for(let{kind:r,anchorSeq:a,data:i}of o){if(r===w){s=a;continue}let d=i;d.name&&t.set(d.agentId,d.name).set(d.id,d.name),d.kind==="report"&&(n.has(s)||n.set(s,[]),n.get(s)?.push(d))}return{runs:n,names:t}}var pe="subagent-channel";function fe(e,n){e.inject(["slots","locale","conversation","conversationEvents","sessions"],t=>{let o=async(s,r)=>{await t.sessions.refreshSubagents(r),t.sessions.open(s)};n(le(t,t.conversationEvents,o)),Xe(t)}),e.inject(["slots","locale","uiConversation","uiWorkspace"],t=>{n(le(t,t.uiConversation.events,async o=>t.uiWorkspace.openSession(o)))})}function le(e,n,t){let o=(s,r,a)=>e.slots.inject(s,()=>e.slots.register({name:s,key:r,locale:pe,inject:()=>({open:t})},a));return{addWords:s=>e.effect(()=>e.locale.register(pe,s)),addStyles:s=>e.effect(()=>{let r=Object.assign(document.createElement("style"),{textContent:s});return document.head.append(r),()=>r.remove()}),drawNode(s,r){o("conversation.chat.node",s,r),n.register(ce[s])},drawTool:(s,r)=>o("tool.call.toolview",s,r),drawCommand:(s,r)=>o("conversation.chat.commandview",s,r)}}function Xe(e){let n=e.conversationEvents.entries().find(({kind:o})=>o==="input-message"),t=n?.buildViewNode;t&&e.effect(()=>(n.buildViewNode=o=>{let s=t(o);return s?.kind==="context"&&_(s.data)?{...s,visibility:"hidden"}:s},()=>Object.assign(n,{buildViewNode:t})))}var me=new WeakMap;function P({useChat:e,useSession:n},t){let o=s=>{let r=s.nodes.values(),a=me.get(r)??ue(r);return me.set(r,a),t(a)};return e?e(o):n(({chat:s})=>o(s))}function ge({sessionId:e,useSessions:n,useSessionStatus:t},o){let s=t?.(r=>r.get(o)?.running);return n(({byId:r})=>{let{running:a=!1,parentId:i=e}=r[o]??{};return i===e&&(s??a)})}var $=({useSessions:e},n)=>e(({byId:t})=>t[n]?.title);function we({block:e}){return{json:e.call?.argsRaw??e.argsRaw??"",result:e.content&&q(e.content),failed:e.isError===!0}}var be=require("react");var l=require("react/jsx-runtime"),Ze={up:"M8 13.5v-11M3.5 7 8 2.5 12.5 7",down:"M8 2.5v11M3.5 9 8 13.5 12.5 9",question:"M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6 6.3a2 2 0 1 1 3 1.7c-.6.4-1 .7-1 1.3M8 11.5v.1",person:"M8 2a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2.5 14.5c.3-5.3 10.7-5.3 11 0",agent:"M2 2h4.5v4.5H2zM9.5 9.5H14V14H9.5zM4.2 6.5v5.3h5.3",closed:"m6 3.5 4.5 4.5L6 12.5",open:"m3.5 6 4.5 4.5L12.5 6"},b=({name:e})=>(0,l.jsx)("svg",{className:"sac-icon",viewBox:"0 0 16 16","aria-hidden":"true",children:(0,l.jsx)("path",{d:Ze[e]})}),h=(0,l.jsx)("span",{className:"sac-dot",children:" "});function D({row:e,host:n}){let t=$(n,e.agentId),o=E(e.name!==e.agentId&&e.name||t||n.t(e.kind==="message"?"parent":"child"),80),s=()=>n.open(e.agentId,n.sessionId).catch(console.warn);return(0,l.jsx)("button",{type:"button",className:"sac-name",title:n.t("open",{name:o}),onClick:s,children:o})}var en=90;function v({text:e,lines:n=2,t}){let[o,s]=(0,be.useState)(!1),r=e.trim(),a=E(r,n*en).split(`
`,n).join(`
`);return(0,l.jsxs)(l.Fragment,{children:[(0,l.jsx)("bdi",{className:"sac-text",children:o?r:a}),a!==r&&(0,l.jsx)("button",{type:"button",className:"sac-more","aria-expanded":o,onClick:()=>s(!o),children:t(o?"less":"more")})]})}var c=require("react/jsx-runtime"),nn={step:"byParent",side:"byParent",above:"byAbove",user:"byUser"},tn=/^(.*?)(?:\nOptions \(or answer freely\):\n- (.*?))?(?:\nFallback without an answer: (.*))?$/s;function sn(e,n){let{fact:t,name:o}=e;return V(e)&&(!n||o===void 0)?"cutOff":t?t.kind==="passed"?t.to==="the user"?"withUser":"withAbove":t.kind==="answered"?nn[t.by]:t.reason===te?"declined":"unanswered":"waiting"}function ke({row:e,host:n}){let{t}=n,{fact:o}=e,s=sn(e,ge(n,e.agentId)),[,r="",a,i]=tn.exec(e.text)??[],d=o?.kind==="answered"?o:void 0;return(0,c.jsxs)("div",{className:"sac-row sac-question","data-subagent-row":"question","data-state":s,children:[(0,c.jsx)(b,{name:"question"}),(0,c.jsxs)("div",{className:"sac-body",children:[(0,c.jsxs)("div",{className:"sac-head",children:[(0,c.jsxs)("span",{children:[(0,c.jsx)("span",{className:"sac-kind",children:t("question")}),h,(0,c.jsx)(D,{row:e,host:n})]}),(0,c.jsxs)("span",{className:"sac-state",role:"status",children:[t(s),d?.by==="side"&&d.tokens?` · ${t("tokens",{count:d.tokens.toLocaleString()})}`:""]})]}),(0,c.jsx)("div",{children:(0,c.jsx)(v,{text:r,lines:6,t})}),(0,c.jsx)(A,{label:"options",text:a?.replaceAll(`
- `," / "),t}),(0,c.jsx)(A,{label:"fallback",text:i,t}),(0,c.jsx)(A,{label:"put",text:o&&"put"in o&&o.put,t}),(0,c.jsx)(A,{label:"answer",text:d?.answer,t}),(0,c.jsx)(A,{label:"reason",text:s==="unanswered"&&o?.kind==="unanswered"&&o.reason,t})]})]})}function A({label:e,text:n,t}){return n?(0,c.jsxs)("div",{className:`sac-detail sac-${e}`,children:[(0,c.jsx)("span",{className:"sac-label",children:t(e)}),(0,c.jsx)("div",{children:(0,c.jsx)(v,{text:n,t})})]}):null}var p=require("react/jsx-runtime"),Q=3,on=100,ye={report:"up",message:"down",told:"person",stopped:"person"};function he(e){let n=e.node.data;return n.kind==="question"?(0,p.jsx)(ke,{row:n,host:e}):(0,p.jsx)(Se,{row:n,host:e})}function ve(e){let n=P(e,({runs:r})=>r.get(e.node.data)),[t,o]=(0,xe.useState)(Q);if(!n)return(0,p.jsx)("i",{className:"sac-none"});let s=n.length>t+1?n.length-t:0;return(0,p.jsxs)("div",{className:"sac-run",children:[n.length>Q+1&&(0,p.jsxs)("button",{type:"button",className:"sac-line","aria-expanded":!s,onClick:()=>o(s?t+on:Q),children:[(0,p.jsx)(b,{name:s?"closed":"open"}),s?e.t("earlier",{count:s.toLocaleString()}):e.t("latest")]}),n.slice(s).map(r=>(0,p.jsx)(Se,{row:r,host:e},r.id))]})}function Se({row:e,host:n}){return(0,p.jsxs)("div",{className:"sac-row","data-subagent-row":e.kind,children:[(0,p.jsx)(b,{name:ye[e.kind]}),(0,p.jsxs)("div",{className:"sac-body",children:[(0,p.jsx)("span",{className:"sac-kind",children:n.t(e.kind)}),ye[e.kind]==="person"?" ":h,(0,p.jsx)(D,{row:e,host:n}),e.text&&h,(0,p.jsx)(v,{text:e.text,t:n.t})]})]})}var S=require("react/jsx-runtime");function Ne({node:{name:e,args:n,outcome:t},t:o}){return(0,S.jsxs)("div",{className:"sac-row","data-subagent-row":"command","data-state":t?.kind,children:[(0,S.jsx)(b,{name:"agent"}),(0,S.jsxs)("div",{className:"sac-body",children:[(0,S.jsx)("div",{className:"sac-kind sac-cut",children:`/${e} ${n?.trim()??""}`}),(0,S.jsx)(v,{text:t?t.text??"":o("running"),lines:12,t:o})]})]})}var Ce=`[data-chat-flow-kind]:has(.sac-none) {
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
`;var j=require("react");var u=require("react/jsx-runtime");function Oe(e){let{toolName:n,inspect:t,t:o}=e,[s,r]=(0,j.useState)(!1),{json:a,result:i,failed:d}=we(e),m=J(a),y=P(e,({names:g})=>[...new Set(Y(m).flatMap(f=>g.get(f)??[]))].join(", ")),N=$(e,m.agent_id??""),C=y||!d&&B(i??"")||N,[k,O,M]=X(n,m,C,o),R=Object.entries(m).map(([g,f])=>`${g}: ${f}`),H={whom:O,what:d?i:M},I=i===void 0?"running":n!=="subagent_check"&&z(i);return(0,u.jsxs)("div",{"data-subagent-row":"tool","data-state":d?"error":void 0,children:[(0,u.jsxs)("button",{type:"button",className:"sac-line","aria-expanded":s,onClick:()=>r(!s),children:[(0,u.jsx)(b,{name:s?"open":"agent"}),(0,u.jsxs)("span",{className:"sac-cut",children:[(0,u.jsx)("span",{className:"sac-kind",children:o(k)}),Object.entries(H).map(([g,f])=>f&&(0,u.jsxs)(j.Fragment,{children:[h,(0,u.jsx)("bdi",{className:`sac-${g}`,children:E(f,200)})]},g))]}),I&&(0,u.jsx)("span",{className:"sac-state",children:o(I)})]}),s&&(0,u.jsxs)("div",{className:"sac-call",children:[(0,u.jsx)("span",{className:"sac-label",children:o("input")}),(0,u.jsx)("div",{children:R.join(`
`)||a}),(0,u.jsx)("span",{className:"sac-label",children:o("output")}),(0,u.jsx)("div",{children:i??o("running")}),t&&(0,u.jsx)("button",{type:"button",className:"sac-more",onClick:t,children:o("inspect")})]})]})}var Re={report:"Report",message:"Message",question:"Question",told:"You told",stopped:"You stopped",child:"Subagent",parent:"Parent",children:"All subagents",open:"Open {name}",more:"Show more",less:"Show less",earlier:"{count} earlier reports",latest:"Show only the latest",waiting:"Waiting for the parent",withUser:"With you",withAbove:"With the agent above",byParent:"Answered by the parent",byUser:"Answered by you",byAbove:"Answered from above",tokens:"{count} tokens",unanswered:"No answer",declined:"You skipped it",cutOff:"No longer waiting",options:"Options",fallback:"Fallback",put:"Passed up as",answer:"Answer",reason:"Why",toParent:"Report to parent",send:"Send message",ask:"Ask parent",reply:"Answer",passUp:"Pass question up",check:"Check",wait:"Wait for",task:"Task",cancel:"Cancel",running:"Running…",failed:"Failed",cancelled:"Cancelled",input:"IN",output:"OUT",inspect:"Inspect"},Ie={report:"汇报",message:"消息",question:"提问",told:"你告知了",stopped:"你停止了",child:"子代理",parent:"父代理",children:"全部子代理",open:"打开 {name}",more:"展开",less:"收起",earlier:"更早的 {count} 条汇报",latest:"只看最新的",waiting:"等待父代理回答",withUser:"等待你回答",withAbove:"等待上级代理回答",byParent:"父代理已回答",byUser:"你已回答",byAbove:"上级代理已回答",tokens:"{count} tokens",unanswered:"未获回答",declined:"你已跳过",cutOff:"已不再等待",options:"选项",fallback:"默认做法",put:"转问",answer:"回答",reason:"原因",toParent:"向父代理汇报",send:"发送消息",ask:"询问父代理",reply:"回答",passUp:"向上转问",check:"查看",wait:"等待",task:"任务",cancel:"取消",running:"运行中…",failed:"失败",cancelled:"已取消",input:"输入",output:"输出",inspect:"检查"};function an(e){fe(e,n=>{n.addWords({en:Re,zh:Ie}),n.addStyles(Ce),n.drawNode(x,he),n.drawNode(w,ve),n.drawCommand("subagents",Ne);for(let t of G)n.drawTool(t,Oe)})}
}catch(error){console.error("dsh-subagent-channel:",error);return{apply(){}}}return module.exports}})

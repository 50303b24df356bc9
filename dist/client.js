window.__ModuleLoader__.load({id:"dsh-subagent-channel",factory(require){var module={exports:{}};try{
"use strict";var D=Object.defineProperty;var Te=Object.getOwnPropertyDescriptor;var Ae=Object.getOwnPropertyNames;var Me=Object.prototype.hasOwnProperty;var _e=(e,t)=>{for(var n in t)D(e,n,{get:t[n],enumerable:!0})},Pe=(e,t,n,o)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of Ae(t))!Me.call(e,s)&&s!==n&&D(e,s,{get:()=>t[s],enumerable:!(o=Te(t,s))||o.enumerable});return e};var qe=e=>Pe(D({},"__esModule",{value:!0}),e);var dt={};_e(dt,{apply:()=>it});module.exports=qe(dt);var je=/[\da-f]{8}-[\da-f]{4}-/,B=e=>/^[^\n"]*"([^\n"]+)"/.exec(e)?.[1],z=e=>/^\S+ "[^\n"]*": (failed|cancelled)/.exec(e)?.[1],Y=e=>(e.agent_id??e.question_id??"").split(",").map(t=>t.trim());function $(e,t,n){return e==="parent"?n("parent"):t??(e&&!je.test(e)?e:n("child"))}var K={subagent_parent_message:e=>["toParent",void 0,e.message],subagent_send_message:(e,t,n)=>["send",$(e.agent_id,t,n),e.message],subagent_ask_parent:e=>["ask",void 0,e.question],subagent_answer:(e,t)=>[e.pass_up?"passUp":"reply",t,e.pass_up||e.answer],subagent_check:(e,t,n)=>[Number(e.wait_seconds)>0?"wait":"check",e.agent_id?$(e.agent_id,t,n):n("children"),void 0],subagent_task:e=>["task",e.subagent_type,e.description],subagent_cancel:(e,t,n)=>["cancel",$(e.agent_id,t,n),void 0]},G=Object.keys(K);function J(e){try{let t=Object.entries(JSON.parse(e)).filter(([,n])=>n!==null);return Object.fromEntries(t.map(([n,o])=>[n,typeof o=="string"?o:JSON.stringify(o)]))}catch{return{}}}function X(e,t,n,o){return K[e]?.(t,n,o)??["child",void 0,void 0]}var xe=require("react");var F="This is a peer message from a delegated child, not the human user. Treat it as a task update.",De=F.replace("a delegated child","your parent agent"),$e="This is a question from a delegated child, not the human user. It is paused until you call subagent_answer.",Z=" (This note is not the user speaking.)";function v(e,t){return e.length<=t?e:`${e.slice(0,t-1).replace(/\p{Cs}$/u,"")}…`}var ee={step:"you",side:"you while you were blocked",above:"your parent",user:"the user"},te="the user declined";var He={asked:"It asked",put:"Passed up as",answer:"Answer",text:"Their words",type:"Type",result:"Result"},Fe={passed:'Question {questionId} from "{name}" was passed up to {to}.',answered:'Question {questionId} from "{name}" was answered by {by}[ ({tokens} tokens)].',unanswered:'Question {questionId} from "{name}" ended unanswered: {reason}.',told:'The user sent "{name}" a message.',stopped:'The user stopped "{name}". Do not start it again unless they ask.',started:'"{name}" started as #{number} ({mode}).',ended:'"{name}" ended as {status}[: {reason}].',"side-request":"A side request used {tokens} tokens, {cached} of them cached."},U={name:'[^"]*',tokens:"\\d+",cached:"\\d+",number:"\\d+"};U.by=Object.values(ee).join("|");var Ue=Object.entries(Fe).map(([e,t])=>{let n=t.replace(/[.()]/g,"\\$&").replace(/\[(.*)\]/,"(?:$1)?");return{kind:e,pattern:new RegExp(`^${n.replace(/\{(\w+)\}/g,(o,s)=>`(?<${s}>${U[s]??".*?"})`)}$`)}});var We=/^Agent "(.*)" sent a message:\n$/,Le=/^Agent (.*) sent a message: $/,Ve=/^\[Subagent (?:message|question (\S+)) from (\S+)\]\n(.*)\n---\n/,Qe=/^\[Subagent (?:note|record)\] (.*)/,H=new WeakMap;function W(e){if(e.source.kind==="agent-message")return H.has(e)||H.set(e,Be(e.content,e.source.senderSessionId)),H.get(e)}function Be(e,t){let[n,o]=[T(e.slice(-1)),T(e.slice(0,-1))],[,s]=We.exec(o)??[],[r,a,c,i]=Ve.exec(n)??[];if(r!==void 0&&c===t&&[F,De,$e].includes(i??"")){let I=s??Le.exec(o)?.[1],E={body:n.slice(r.length),...I!==void 0&&{name:I}};return a!==void 0?{kind:"question",questionId:a,...E}:{kind:i===F?"report":"message",...E}}let[,l]=Qe.exec(n)??[];if(l===void 0||o&&s===void 0)return;let C=l.endsWith(Z)?"note":"record",R=ze(C==="note"?l.slice(0,-Z.length):l,n),[,O,j=""]=/^(Held|Dropped): (.*)/.exec(l)??[];return{kind:C,...R&&{fact:R},...O&&{mark:{verb:O,ids:j.split(" ")}}}}function ze(e,t){let{kind:n,pattern:o}=Ue.find(({pattern:r})=>r.test(e))??{},s={kind:n};for(let[r,a]of Object.entries(o?.exec(e)?.groups??{})){let c=r==="by"&&Object.entries(ee).find(([,i])=>i===a)?.[0];a!==void 0&&(s[r]=c||(U[r]==="\\d+"?Number(a):a))}for(let r of t.split(/\n(?!> )/).slice(1)){let[a,...c]=r.split(`
> `);for(let[i,l]of Object.entries(He))a===`${l}:`&&(s[i]=c.join(`
`))}return n?s:void 0}function T(e){return e.map(t=>t.type==="text"?t.text:"").join("")}function S(e){return se(()=>{let t=oe(e);return t?Ye(t):void 0})}function ne(e){let t=new Set,n;for(let o of e){let s=oe(o)?.id;if(t.has(s))continue;t.add(s);let r=S(o);n?n.kind==="question"&&r?.kind==="question"&&L(n)&&(n={...n,fact:r.fact}):n=r}return n}var L=({fact:e})=>!e||e.kind==="passed";function A(e){let t=se(()=>W(e));return t!==void 0&&(t.kind!=="record"||t.fact!==void 0)}function se(e){try{return e()}catch{return}}function oe(e){if(e.type==="user/message")return e.data;if(e.type==="agent/inbox/spliced"&&e.data.inserted.length===1)return e.data.inserted[0]}function Ye(e){let t=W(e),{id:n,source:o}=e,s="senderSessionId"in o&&o.senderSessionId;if(!t||typeof n!="string"||typeof s!="string")return;if("body"in t)return{...{agentId:s,name:t.name,text:t.body},kind:t.kind,id:t.kind==="question"?t.questionId:n};let{fact:r}=t;if(!r||r.kind==="side-request"||r.kind==="started"||r.kind==="ended")return;let a={agentId:s,name:r.name};return"questionId"in r?{...a,kind:"question",id:r.questionId,text:r.asked,fact:r}:{...a,kind:r.kind,id:n,text:r.kind==="told"?r.text:""}}var w="subagent-channel",f="subagent-channel-reports",re=({matches:e})=>e[0]?.event.seq??0;function ae(e,t,n,o){let{key:s,id:r}=t,a={target:"chat",anchorSeq:re(t),location:{kind:"session"}};return{key:s,id:r,kind:e,...a,visibility:n?"visible":"hidden",data:o}}var ie={target:"chat",update:({state:e})=>e,publication:()=>"animation-frame"},Ke={...ie,kind:w,match(e){let t=S(e)?.id;return t===void 0?null:{id:t,role:"update"}},start:()=>null,buildViewNode(e){let t=ne(e.matches.map(({event:n})=>n));return ae(w,e,t?.kind!=="report",t)}},Ge=new Set(["assistant/message","tool/call","command/run","turn/end"]);function Je(e){let t=S(e);return t?t.kind!=="question"||!t.fact:e.type==="user/message"?!A(e.data):Ge.has(e.type)}var Xe={...ie,kind:f,match:e=>Je(e)?{id:String(e.seq),role:"start"}:null,start(e,{event:t},n){return S(t)?.kind!=="report"?"other":(n.previous(f)?.state??"other")==="other"?"opens a run":"in a run"},buildViewNode(e){let t=e.state==="opens a run";return t||e.current.get("chat")?ae(f,e,t,re(e)):null}},de={[w]:Ke,[f]:Xe};function ce(e){let{runs:t,names:n}={runs:new Map,names:new Map},o=[...e.filter(({kind:r,visibility:a})=>r===f&&a==="visible"),...e.filter(({kind:r})=>r===w)].sort((r,a)=>r.anchorSeq-a.anchorSeq),s=0;for(let{kind:r,anchorSeq:a,data:c}of o){if(r===f){s=a;continue}let i=c;i.name&&n.set(i.agentId,i.name).set(i.id,i.name),i.kind==="report"&&(t.has(s)||t.set(s,[]),t.get(s)?.push(i))}return{runs:t,names:n}}var pe="subagent-channel";function me(e,t){e.inject(["slots","locale","conversation","conversationEvents","sessions"],n=>{let o=async(s,r)=>{await n.sessions.refreshSubagents(r),n.sessions.open(s)};t(ue(n,n.conversationEvents,o)),Ze(n)}),e.inject(["slots","locale","uiConversation","uiWorkspace"],n=>{t(ue(n,n.uiConversation.events,async o=>n.uiWorkspace.openSession(o)))})}function ue(e,t,n){let o=(s,r,a)=>e.slots.inject(s,()=>e.slots.register({name:s,key:r,locale:pe,inject:()=>({open:n})},a));return{addWords:s=>e.effect(()=>e.locale.register(pe,s)),addStyles:s=>e.effect(()=>{let r=Object.assign(document.createElement("style"),{textContent:s});return document.head.append(r),()=>r.remove()}),drawNode(s,r){o("conversation.chat.node",s,r),t.register(de[s])},drawTool:(s,r)=>o("tool.call.toolview",s,r),drawCommand:(s,r)=>o("conversation.chat.commandview",s,r)}}function Ze(e){let t=e.conversationEvents.entries().find(({kind:o})=>o==="input-message"),n=t?.buildViewNode;n&&e.effect(()=>(t.buildViewNode=o=>{let s=n(o);return s?.kind==="context"&&A(s.data)?{...s,visibility:"hidden"}:s},()=>Object.assign(t,{buildViewNode:n})))}var le=new WeakMap;function M({useChat:e,useSession:t},n){let o=s=>{let r=s.nodes.values(),a=le.get(r)??ce(r);return le.set(r,a),n(a)};return e?e(o):t(({chat:s})=>o(s))}function fe({sessionId:e,useSessions:t,useSessionStatus:n},o){let s=n?.(r=>r.get(o)?.running);return t(({byId:r})=>{let{running:a=!1,parentId:c=e}=r[o]??{};return c===e&&(s??a)})}var _=({useSessions:e},t)=>e(({byId:n})=>n[t]?.title);function ge({block:e}){return{json:e.call?.argsRaw??e.argsRaw??"",result:e.content&&T(e.content),failed:e.isError===!0}}var we=require("react");var m=require("react/jsx-runtime"),et={up:"M8 13.5v-11M3.5 7 8 2.5 12.5 7",down:"M8 2.5v11M3.5 9 8 13.5 12.5 9",question:"M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6 6.3a2 2 0 1 1 3 1.7c-.6.4-1 .7-1 1.3M8 11.5v.1",person:"M8 2a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2.5 14.5c.3-5.3 10.7-5.3 11 0",agent:"M2 2h4.5v4.5H2zM9.5 9.5H14V14H9.5zM4.2 6.5v5.3h5.3",closed:"m6 3.5 4.5 4.5L6 12.5",open:"m3.5 6 4.5 4.5L12.5 6"},g=({name:e})=>(0,m.jsx)("svg",{className:"sac-icon",viewBox:"0 0 16 16","aria-hidden":"true",children:(0,m.jsx)("path",{d:et[e]})}),b=(0,m.jsx)("span",{className:"sac-dot",children:" "});function P({row:e,host:t}){let n=_(t,e.agentId),o=v(e.name!==e.agentId&&e.name||n||t.t(e.kind==="message"?"parent":"child"),80),s=()=>t.open(e.agentId,t.sessionId).catch(console.warn);return(0,m.jsx)("button",{type:"button",className:"sac-name",title:t.t("open",{name:o}),onClick:s,children:o})}var tt=90;function y({text:e,lines:t=2,t:n}){let[o,s]=(0,we.useState)(!1),r=e.trim(),a=v(r,t*tt).split(`
`,t).join(`
`);return(0,m.jsxs)(m.Fragment,{children:[(0,m.jsx)("bdi",{className:"sac-text",children:o?r:a}),a!==r&&(0,m.jsx)("button",{type:"button",className:"sac-more","aria-expanded":o,onClick:()=>s(!o),children:n(o?"less":"more")})]})}var d=require("react/jsx-runtime"),nt={step:"byParent",side:"byParent",above:"byAbove",user:"byUser"},st=/^(.*?)(?:\nOptions \(or answer freely\):\n- (.*?))?(?:\nFallback without an answer: (.*))?$/s;function ot(e,t){let{fact:n,name:o}=e;return L(e)&&(!t||o===void 0)?"cutOff":n?n.kind==="passed"?n.to==="the user"?"withUser":"withAbove":n.kind==="answered"?nt[n.by]:n.reason===te?"declined":"unanswered":"waiting"}function be({row:e,host:t}){let{t:n}=t,{fact:o}=e,s=ot(e,fe(t,e.agentId)),[,r="",a,c]=st.exec(e.text)??[],i=o?.kind==="answered"?o:void 0;return(0,d.jsxs)("div",{className:"sac-row sac-question","data-subagent-row":"question","data-state":s,children:[(0,d.jsx)(g,{name:"question"}),(0,d.jsxs)("div",{className:"sac-body",children:[(0,d.jsxs)("div",{className:"sac-head",children:[(0,d.jsxs)("span",{children:[(0,d.jsx)("span",{className:"sac-kind",children:n("question")}),b,(0,d.jsx)(P,{row:e,host:t})]}),(0,d.jsxs)("span",{className:"sac-state",role:"status",children:[n(s),i?.by==="side"&&i.tokens?` · ${n("tokens",{count:i.tokens.toLocaleString()})}`:""]})]}),(0,d.jsx)("div",{children:(0,d.jsx)(y,{text:r,lines:6,t:n})}),(0,d.jsx)(N,{label:"options",text:a?.replaceAll(`
- `," / "),t:n}),(0,d.jsx)(N,{label:"fallback",text:c,t:n}),(0,d.jsx)(N,{label:"put",text:o&&"put"in o&&o.put,t:n}),(0,d.jsx)(N,{label:"answer",text:i?.answer,t:n}),(0,d.jsx)(N,{label:"reason",text:s==="unanswered"&&o?.kind==="unanswered"&&o.reason,t:n})]})]})}function N({label:e,text:t,t:n}){return t?(0,d.jsxs)("div",{className:`sac-detail sac-${e}`,children:[(0,d.jsx)("span",{className:"sac-label",children:n(e)}),(0,d.jsx)("div",{children:(0,d.jsx)(y,{text:t,t:n})})]}):null}var u=require("react/jsx-runtime"),V=3,rt=100,ye={report:"up",message:"down",told:"person",stopped:"person"};function ke(e){let t=e.node.data;return t.kind==="question"?(0,u.jsx)(be,{row:t,host:e}):(0,u.jsx)(ve,{row:t,host:e})}function he(e){let t=M(e,({runs:r})=>r.get(e.node.data)),[n,o]=(0,xe.useState)(V);if(!t)return(0,u.jsx)("i",{className:"sac-none"});let s=t.length>n+1?t.length-n:0;return(0,u.jsxs)("div",{className:"sac-run",children:[t.length>V+1&&(0,u.jsxs)("button",{type:"button",className:"sac-line","aria-expanded":!s,onClick:()=>o(s?n+rt:V),children:[(0,u.jsx)(g,{name:s?"closed":"open"}),s?e.t("earlier",{count:s.toLocaleString()}):e.t("latest")]}),t.slice(s).map(r=>(0,u.jsx)(ve,{row:r,host:e},r.id))]})}function ve({row:e,host:t}){return(0,u.jsxs)("div",{className:"sac-row","data-subagent-row":e.kind,children:[(0,u.jsx)(g,{name:ye[e.kind]}),(0,u.jsxs)("div",{className:"sac-body",children:[(0,u.jsx)("span",{className:"sac-kind",children:t.t(e.kind)}),ye[e.kind]==="person"?" ":b,(0,u.jsx)(P,{row:e,host:t}),e.text&&b,(0,u.jsx)(y,{text:e.text,t:t.t})]})]})}var x=require("react/jsx-runtime");function Se({node:{name:e,args:t,outcome:n},t:o}){return(0,x.jsxs)("div",{className:"sac-row","data-subagent-row":"command","data-state":n?.kind,children:[(0,x.jsx)(g,{name:"agent"}),(0,x.jsxs)("div",{className:"sac-body",children:[(0,x.jsx)("div",{className:"sac-kind sac-cut",children:`/${e} ${t?.trim()??""}`}),(0,x.jsx)(y,{text:n?n.text??"":o("running"),lines:12,t:o})]})]})}var Ne=`[data-chat-flow-kind]:has(.sac-none) {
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
`;var q=require("react");var p=require("react/jsx-runtime");function Ce(e){let{toolName:t,inspect:n,t:o}=e,[s,r]=(0,q.useState)(!1),{json:a,result:c,failed:i}=ge(e),l=J(a),C=M(e,({names:k})=>[...new Set(Y(l).flatMap(h=>k.get(h)??[]))].join(", ")),R=_(e,l.agent_id??""),O=C||!i&&B(c??"")||R,[j,I,E]=X(t,l,O,o),Ie=Object.entries(l).map(([k,h])=>`${k}: ${h}`),Ee={whom:I,what:i?c:E},Q=c===void 0?"running":t!=="subagent_check"&&z(c);return(0,p.jsxs)("div",{"data-subagent-row":"tool","data-state":i?"error":void 0,children:[(0,p.jsxs)("button",{type:"button",className:"sac-line","aria-expanded":s,onClick:()=>r(!s),children:[(0,p.jsx)(g,{name:s?"open":"agent"}),(0,p.jsxs)("span",{className:"sac-cut",children:[(0,p.jsx)("span",{className:"sac-kind",children:o(j)}),Object.entries(Ee).map(([k,h])=>h&&(0,p.jsxs)(q.Fragment,{children:[b,(0,p.jsx)("bdi",{className:`sac-${k}`,children:v(h,200)})]},k))]}),Q&&(0,p.jsx)("span",{className:"sac-state",children:o(Q)})]}),s&&(0,p.jsxs)("div",{className:"sac-call",children:[(0,p.jsx)("span",{className:"sac-label",children:o("input")}),(0,p.jsx)("div",{children:Ie.join(`
`)||a}),(0,p.jsx)("span",{className:"sac-label",children:o("output")}),(0,p.jsx)("div",{children:c??o("running")}),n&&(0,p.jsx)("button",{type:"button",className:"sac-more",onClick:n,children:o("inspect")})]})]})}var Re={report:"Report",message:"Message",question:"Question",told:"You told",stopped:"You stopped",child:"Subagent",parent:"Parent",children:"All subagents",open:"Open {name}",more:"Show more",less:"Show less",earlier:"{count} earlier reports",latest:"Show only the latest",waiting:"Waiting for the parent",withUser:"With you",withAbove:"With the agent above",byParent:"Answered by the parent",byUser:"Answered by you",byAbove:"Answered from above",tokens:"{count} tokens",unanswered:"No answer",declined:"You skipped it",cutOff:"No longer waiting",options:"Options",fallback:"Fallback",put:"Passed up as",answer:"Answer",reason:"Why",toParent:"Report to parent",send:"Send message",ask:"Ask parent",reply:"Answer",passUp:"Pass question up",check:"Check",wait:"Wait for",task:"Task",cancel:"Cancel",running:"Running…",failed:"Failed",cancelled:"Cancelled",input:"IN",output:"OUT",inspect:"Inspect"},Oe={report:"汇报",message:"消息",question:"提问",told:"你告知了",stopped:"你停止了",child:"子代理",parent:"父代理",children:"全部子代理",open:"打开 {name}",more:"展开",less:"收起",earlier:"更早的 {count} 条汇报",latest:"只看最新的",waiting:"等待父代理回答",withUser:"等待你回答",withAbove:"等待上级代理回答",byParent:"父代理已回答",byUser:"你已回答",byAbove:"上级代理已回答",tokens:"{count} tokens",unanswered:"未获回答",declined:"你已跳过",cutOff:"已不再等待",options:"选项",fallback:"默认做法",put:"转问",answer:"回答",reason:"原因",toParent:"向父代理汇报",send:"发送消息",ask:"询问父代理",reply:"回答",passUp:"向上转问",check:"查看",wait:"等待",task:"任务",cancel:"取消",running:"运行中…",failed:"失败",cancelled:"已取消",input:"输入",output:"输出",inspect:"检查"};function it(e){me(e,t=>{t.addWords({en:Re,zh:Oe}),t.addStyles(Ne),t.drawNode(w,ke),t.drawNode(f,he),t.drawCommand("subagents",Se);for(let n of G)t.drawTool(n,Ce)})}
}catch(error){console.error("dsh-subagent-channel:",error);return{apply(){}}}return module.exports}})

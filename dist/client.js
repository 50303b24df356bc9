window.__ModuleLoader__.load({id:"dsh-subagent-channel",factory(require){var module={exports:{}};try{
"use strict";var W=Object.defineProperty;var qe=Object.getOwnPropertyDescriptor;var Pe=Object.getOwnPropertyNames;var _e=Object.prototype.hasOwnProperty;var Me=(e,t)=>{for(var n in t)W(e,n,{get:t[n],enumerable:!0})},$e=(e,t,n,o)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of Pe(t))!_e.call(e,s)&&s!==n&&W(e,s,{get:()=>t[s],enumerable:!(o=qe(t,s))||o.enumerable});return e};var De=e=>$e(W({},"__esModule",{value:!0}),e);var at={};Me(at,{apply:()=>rt});module.exports=De(at);var je=/[\da-f]{8}-[\da-f]{4}-/,B=e=>/^[^\n"]*"([^\n"]+)"/.exec(e)?.[1],z=e=>(e.agent_id??e.question_id??"").split(",").map(t=>t.trim());function U(e,t,n){return e==="parent"?n("parent"):t??(e&&!je.test(e)?e:n("child"))}var Y={subagent_parent_message:e=>["toParent",void 0,e.message],subagent_send_message:(e,t,n)=>["send",U(e.agent_id,t,n),e.message],subagent_ask_parent:e=>["ask",void 0,e.question],subagent_answer:(e,t)=>[e.pass_up?"passUp":"reply",t,e.pass_up||e.answer],subagent_check:(e,t,n)=>[Number(e.wait_seconds)>0?"wait":"check",e.agent_id?U(e.agent_id,t,n):n("children"),void 0],subagent_task:e=>["task",e.subagent_type,e.description],subagent_cancel:(e,t,n)=>["cancel",U(e.agent_id,t,n),void 0]},K=Object.keys(Y);function G(e){try{let t=Object.entries(JSON.parse(e)).filter(([,n])=>n!==null);return Object.fromEntries(t.map(([n,o])=>[n,typeof o=="string"?o:JSON.stringify(o)]))}catch{return{}}}function J(e,t,n,o){return Y[e]?.(t,n,o)??["child",void 0,void 0]}var xe=require("react");var ee="This is a peer message from a delegated child, not the human user. Treat it as a task update.",ct=ee.replace("a delegated child","your parent agent");var X=" (This note is not the user speaking.)";function R(e,t){return e.length<=t?e:`${e.slice(0,t-1).replace(/\p{Cs}$/u,"")}…`}var Z={step:"you",side:"you while you were blocked",above:"your parent",user:"the user"},te="the user declined",He={asked:"It asked",put:"Passed up as",answer:"Answer",text:"Their words"};var We=/^Agent "(.*)" sent a message:\n$/,Ue=/^Agent (.*) sent a message: $/,Fe=/^\[Subagent (?:message|question (\S+)) from \S+\]\n(.*)\n---\n/,Le=/^\[Subagent (?:note|record)\] (.*)/,F=new WeakMap;function L(e){if(e.source.kind==="agent-message")return F.has(e)||F.set(e,Ve(e.content)),F.get(e)}function Ve(e){let[t,n]=[A(e.slice(-1)),A(e.slice(0,-1))],[,o]=We.exec(n)??[],[s,r,a]=Fe.exec(t)??[];if(s!==void 0){let y=o??Ue.exec(n)?.[1],x={body:t.slice(s.length),...y!==void 0&&{name:y}};return r!==void 0?{kind:"question",questionId:r,...x}:{kind:a===ee?"report":"message",...x}}let[,c]=Le.exec(t)??[];if(c===void 0||n&&o===void 0)return;let i=c.endsWith(X)?"note":"record",m=Qe(i==="note"?c.slice(0,-X.length):c,t);return{kind:i,...m&&{fact:m}}}function Qe(e,t){let n={};for(let H of t.split(/\n(?!> )/).slice(1)){let[Ie,...Ee]=H.split(`
> `);for(let[Te,Ae]of Object.entries(He))Ie===`${Ae}:`&&(n[Te]=Ee.join(`
`))}let{asked:o="",put:s,answer:r="",text:a=""}=n,[,c,i]=/^A side request used (\d+) tokens, (\d+)/.exec(e)??[];if(c)return{kind:"side-request",tokens:Number(c),cached:Number(i)};let[,m,y=""]=/^The user (sent|stopped) "([^"]*)"/.exec(e)??[];if(m)return m==="sent"?{kind:"told",name:y,text:a}:{kind:"stopped",name:y};let[,x,D="",S=""]=/^Question (\S+) from "([^"]*)" (.*)\.$/.exec(e)??[];if(!x)return;let C={questionId:x,name:D,asked:o},[,T]=/^ended unanswered: (.*)/.exec(S)??[];if(T!==void 0)return{kind:"unanswered",...C,reason:T};let[,O]=/^was passed up to (.*)/.exec(S)??[];if(O==="the user"||O==="your parent")return{kind:"passed",...C,to:O,put:s??""};let[,j,f]=/^was answered by (.*?)(?: \((\d+) tokens\))?$/.exec(S)??[],g=Object.keys(Z).find(H=>Z[H]===j);return g&&{kind:"answered",...C,by:g,answer:r,...s&&{put:s},...f&&{tokens:Number(f)}}}function A(e){return e.map(t=>t.type==="text"?t.text:"").join("")}function I(e){return se(()=>{let t=oe(e);return t?Be(t):void 0})}function ne(e){let t=new Set,n;for(let o of e){let s=oe(o)?.id;if(t.has(s))continue;t.add(s);let r=I(o);n?n.kind==="question"&&r?.kind==="question"&&V(n)&&(n={...n,fact:r.fact}):n=r}return n}var V=({fact:e})=>!e||e.kind==="passed";function q(e){let t=se(()=>L(e));return t!==void 0&&(t.kind!=="record"||t.fact!==void 0)}function se(e){try{return e()}catch{return}}function oe(e){if(e.type==="user/message")return e.data;if(e.type==="agent/inbox/spliced"&&e.data.inserted.length===1)return e.data.inserted[0]}function Be(e){let t=L(e),{id:n,source:o}=e,s="senderSessionId"in o&&o.senderSessionId;if(!t||typeof n!="string"||typeof s!="string")return;if("body"in t)return{...{agentId:s,name:t.name,text:t.body},kind:t.kind,id:t.kind==="question"?t.questionId:n};let{fact:r}=t;if(!r||r.kind==="side-request")return;let a={agentId:s,name:r.name};return"questionId"in r?{...a,kind:"question",id:r.questionId,text:r.asked,fact:r}:{...a,kind:r.kind,id:n,text:r.kind==="told"?r.text:""}}var k="subagent-channel",w="subagent-channel-reports",re=({matches:e})=>e[0]?.event.seq??0;function ae(e,t,n,o){let{key:s,id:r}=t,a={target:"chat",anchorSeq:re(t),location:{kind:"session"}};return{key:s,id:r,kind:e,...a,visibility:n?"visible":"hidden",data:o}}var ie={target:"chat",update:({state:e})=>e,publication:()=>"animation-frame"},ze={...ie,kind:k,match(e){let t=I(e)?.id;return t===void 0?null:{id:t,role:"update"}},start:()=>null,buildViewNode(e){let t=ne(e.matches.map(({event:n})=>n));return ae(k,e,t?.kind!=="report",t)}},Ye=new Set(["assistant/message","tool/call","command/run","turn/end"]);function Ke(e){let t=I(e);return t?t.kind!=="question"||!t.fact:e.type==="user/message"?!q(e.data):Ye.has(e.type)}var Ge={...ie,kind:w,match:e=>Ke(e)?{id:String(e.seq),role:"start"}:null,start(e,{event:t},n){return I(t)?.kind!=="report"?"other":(n.previous(w)?.state??"other")==="other"?"opens a run":"in a run"},buildViewNode(e){let t=e.state==="opens a run";return t||e.current.get("chat")?ae(w,e,t,re(e)):null}},de={[k]:ze,[w]:Ge};function ce(e){let{runs:t,names:n}={runs:new Map,names:new Map},o=[...e.filter(({kind:r,visibility:a})=>r===w&&a==="visible"),...e.filter(({kind:r})=>r===k)].sort((r,a)=>r.anchorSeq-a.anchorSeq),s=0;for(let{kind:r,anchorSeq:a,data:c}of o){if(r===w){s=a;continue}let i=c;i.name&&n.set(i.agentId,i.name).set(i.id,i.name),i.kind==="report"&&(t.has(s)||t.set(s,[]),t.get(s)?.push(i))}return{runs:t,names:n}}var ue="subagent-channel";function me(e,t){e.inject(["slots","locale","conversation","conversationEvents","sessions"],n=>{let o=async(s,r)=>{await n.sessions.refreshSubagents(r),n.sessions.open(s)};t(pe(n,n.conversationEvents,o)),Je(n)}),e.inject(["slots","locale","uiConversation","uiWorkspace"],n=>{t(pe(n,n.uiConversation.events,async o=>n.uiWorkspace.openSession(o)))})}function pe(e,t,n){let o=(s,r,a)=>e.slots.inject(s,()=>e.slots.register({name:s,key:r,locale:ue,inject:()=>({open:n})},a));return{addWords:s=>e.effect(()=>e.locale.register(ue,s)),addStyles:s=>e.effect(()=>{let r=Object.assign(document.createElement("style"),{textContent:s});return document.head.append(r),()=>r.remove()}),drawNode(s,r){o("conversation.chat.node",s,r),t.register(de[s])},drawTool:(s,r)=>o("tool.call.toolview",s,r),drawCommand:(s,r)=>o("conversation.chat.commandview",s,r)}}function Je(e){let t=e.conversationEvents.entries().find(({kind:o})=>o==="input-message"),n=t?.buildViewNode;n&&e.effect(()=>(t.buildViewNode=o=>{let s=n(o);return s?.kind==="context"&&q(s.data)?{...s,visibility:"hidden"}:s},()=>Object.assign(t,{buildViewNode:n})))}var le=new WeakMap;function P({useChat:e,useSession:t},n){let o=s=>{let r=s.nodes.values(),a=le.get(r)??ce(r);return le.set(r,a),n(a)};return e?e(o):t(({chat:s})=>o(s))}function fe({sessionId:e,useSessions:t,useSessionStatus:n},o){let s=n?.(r=>r.get(o)?.running);return t(({byId:r})=>{let{running:a=!1,parentId:c=e}=r[o]??{};return c===e&&(s??a)})}var _=({useSessions:e},t)=>e(({byId:n})=>n[t]?.title);function ge({block:e}){return{json:e.call?.argsRaw??e.argsRaw??"",result:e.content&&A(e.content),failed:e.isError===!0}}var we=require("react");var l=require("react/jsx-runtime"),Xe={up:"M8 13.5v-11M3.5 7 8 2.5 12.5 7",down:"M8 2.5v11M3.5 9 8 13.5 12.5 9",question:"M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1M6 6.3a2 2 0 1 1 3 1.7c-.6.4-1 .7-1 1.3M8 11.5v.1",person:"M8 2a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2.5 14.5c.3-5.3 10.7-5.3 11 0",agent:"M2 2h4.5v4.5H2zM9.5 9.5H14V14H9.5zM4.2 6.5v5.3h5.3",closed:"m6 3.5 4.5 4.5L6 12.5",open:"m3.5 6 4.5 4.5L12.5 6"},b=({name:e})=>(0,l.jsx)("svg",{className:"sac-icon",viewBox:"0 0 16 16","aria-hidden":"true",children:(0,l.jsx)("path",{d:Xe[e]})}),h=(0,l.jsx)("span",{className:"sac-dot",children:" "});function M({row:e,host:t}){let n=_(t,e.agentId),o=R(e.name||n||t.t(e.kind==="message"?"parent":"child"),80),s=()=>t.open(e.agentId,t.sessionId).catch(console.warn);return(0,l.jsx)("button",{type:"button",className:"sac-name",title:t.t("open",{name:o}),onClick:s,children:o})}var Ze=90;function v({text:e,lines:t=2,t:n}){let[o,s]=(0,we.useState)(!1),r=e.trim(),a=R(r,t*Ze).split(`
`,t).join(`
`);return(0,l.jsxs)(l.Fragment,{children:[(0,l.jsx)("bdi",{className:"sac-text",children:o?r:a}),a!==r&&(0,l.jsx)("button",{type:"button",className:"sac-more","aria-expanded":o,onClick:()=>s(!o),children:n(o?"less":"more")})]})}var d=require("react/jsx-runtime"),et={step:"byParent",side:"byParent",above:"byAbove",user:"byUser"},tt=/^(.*?)(?:\nOptions \(or answer freely\):\n- (.*?))?(?:\nFallback without an answer: (.*))?$/s;function nt(e,t){let{fact:n,name:o}=e;return V(e)&&(!t||o===void 0)?"cutOff":n?n.kind==="passed"?n.to==="the user"?"withUser":"withAbove":n.kind==="answered"?et[n.by]:n.reason===te?"declined":"unanswered":"waiting"}function be({row:e,host:t}){let{t:n}=t,{fact:o}=e,s=nt(e,fe(t,e.agentId)),[,r="",a,c]=tt.exec(e.text)??[],i=o?.kind==="answered"?o:void 0;return(0,d.jsxs)("div",{className:"sac-row sac-question","data-subagent-row":"question","data-state":s,children:[(0,d.jsx)(b,{name:"question"}),(0,d.jsxs)("div",{className:"sac-body",children:[(0,d.jsxs)("div",{className:"sac-head",children:[(0,d.jsxs)("span",{children:[(0,d.jsx)("span",{className:"sac-kind",children:n("question")}),h,(0,d.jsx)(M,{row:e,host:t})]}),(0,d.jsxs)("span",{className:"sac-state",role:"status",children:[n(s),i?.by==="side"&&i.tokens?` · ${n("tokens",{count:i.tokens.toLocaleString()})}`:""]})]}),(0,d.jsx)("div",{children:(0,d.jsx)(v,{text:r,lines:6,t:n})}),(0,d.jsx)(E,{label:"options",text:a?.replaceAll(`
- `," / "),t:n}),(0,d.jsx)(E,{label:"fallback",text:c,t:n}),(0,d.jsx)(E,{label:"put",text:o&&"put"in o&&o.put,t:n}),(0,d.jsx)(E,{label:"answer",text:i?.answer,t:n}),(0,d.jsx)(E,{label:"reason",text:s==="unanswered"&&o?.kind==="unanswered"&&o.reason,t:n})]})]})}function E({label:e,text:t,t:n}){return t?(0,d.jsxs)("div",{className:`sac-detail sac-${e}`,children:[(0,d.jsx)("span",{className:"sac-label",children:n(e)}),(0,d.jsx)("div",{children:(0,d.jsx)(v,{text:t,t:n})})]}):null}var p=require("react/jsx-runtime"),Q=3,st=100,ye={report:"up",message:"down",told:"person",stopped:"person"};function ke(e){let t=e.node.data;return t.kind==="question"?(0,p.jsx)(be,{row:t,host:e}):(0,p.jsx)(ve,{row:t,host:e})}function he(e){let t=P(e,({runs:r})=>r.get(e.node.data)),[n,o]=(0,xe.useState)(Q);if(!t)return(0,p.jsx)("i",{className:"sac-none"});let s=t.length>n+1?t.length-n:0;return(0,p.jsxs)("div",{className:"sac-run",children:[t.length>Q+1&&(0,p.jsxs)("button",{type:"button",className:"sac-line","aria-expanded":!s,onClick:()=>o(s?n+st:Q),children:[(0,p.jsx)(b,{name:s?"closed":"open"}),s?e.t("earlier",{count:s.toLocaleString()}):e.t("latest")]}),t.slice(s).map(r=>(0,p.jsx)(ve,{row:r,host:e},r.id))]})}function ve({row:e,host:t}){return(0,p.jsxs)("div",{className:"sac-row","data-subagent-row":e.kind,children:[(0,p.jsx)(b,{name:ye[e.kind]}),(0,p.jsxs)("div",{className:"sac-body",children:[(0,p.jsx)("span",{className:"sac-kind",children:t.t(e.kind)}),ye[e.kind]==="person"?" ":h,(0,p.jsx)(M,{row:e,host:t}),e.text&&h,(0,p.jsx)(v,{text:e.text,t:t.t})]})]})}var N=require("react/jsx-runtime");function Ne({node:{name:e,args:t,outcome:n},t:o}){return(0,N.jsxs)("div",{className:"sac-row","data-subagent-row":"command","data-state":n?.kind,children:[(0,N.jsx)(b,{name:"agent"}),(0,N.jsxs)("div",{className:"sac-body",children:[(0,N.jsx)("div",{className:"sac-kind sac-cut",children:`/${e} ${t?.trim()??""}`}),(0,N.jsx)(v,{text:n?n.text??"":o("running"),lines:12,t:o})]})]})}var Se=`[data-chat-flow-kind]:has(.sac-none) {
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
`;var $=require("react");var u=require("react/jsx-runtime");function Ce(e){let{toolName:t,inspect:n,t:o}=e,[s,r]=(0,$.useState)(!1),{json:a,result:c,failed:i}=ge(e),m=G(a),y=P(e,({names:f})=>[...new Set(z(m).flatMap(g=>f.get(g)??[]))].join(", ")),x=_(e,m.agent_id??""),D=y||!i&&B(c??"")||x,[S,C,T]=J(t,m,D,o),O=Object.entries(m).map(([f,g])=>`${f}: ${g}`),j={whom:C,what:i?c:T};return(0,u.jsxs)("div",{"data-subagent-row":"tool","data-state":i?"error":void 0,children:[(0,u.jsxs)("button",{type:"button",className:"sac-line","aria-expanded":s,onClick:()=>r(!s),children:[(0,u.jsx)(b,{name:s?"open":"agent"}),(0,u.jsxs)("span",{className:"sac-cut",children:[(0,u.jsx)("span",{className:"sac-kind",children:o(S)}),Object.entries(j).map(([f,g])=>g&&(0,u.jsxs)($.Fragment,{children:[h,(0,u.jsx)("bdi",{className:`sac-${f}`,children:R(g,200)})]},f))]}),c===void 0&&(0,u.jsx)("span",{className:"sac-state",children:o("running")})]}),s&&(0,u.jsxs)("div",{className:"sac-call",children:[(0,u.jsx)("span",{className:"sac-label",children:o("input")}),(0,u.jsx)("div",{children:O.join(`
`)||a}),(0,u.jsx)("span",{className:"sac-label",children:o("output")}),(0,u.jsx)("div",{children:c??o("running")}),n&&(0,u.jsx)("button",{type:"button",className:"sac-more",onClick:n,children:o("inspect")})]})]})}var Oe={report:"Report",message:"Message",question:"Question",told:"You told",stopped:"You stopped",child:"Subagent",parent:"Parent",children:"All subagents",open:"Open {name}",more:"Show more",less:"Show less",earlier:"{count} earlier reports",latest:"Show only the latest",waiting:"Waiting for the parent",withUser:"With you",withAbove:"With the agent above",byParent:"Answered by the parent",byUser:"Answered by you",byAbove:"Answered from above",tokens:"{count} tokens",unanswered:"No answer",declined:"You skipped it",cutOff:"No longer waiting",options:"Options",fallback:"Fallback",put:"Passed up as",answer:"Answer",reason:"Why",toParent:"Report to parent",send:"Send message",ask:"Ask parent",reply:"Answer",passUp:"Pass question up",check:"Check",wait:"Wait for",task:"Task",cancel:"Cancel",running:"Running…",input:"IN",output:"OUT",inspect:"Inspect"},Re={report:"汇报",message:"消息",question:"提问",told:"你告知了",stopped:"你停止了",child:"子代理",parent:"父代理",children:"全部子代理",open:"打开 {name}",more:"展开",less:"收起",earlier:"更早的 {count} 条汇报",latest:"只看最新的",waiting:"等待父代理回答",withUser:"等待你回答",withAbove:"等待上级代理回答",byParent:"父代理已回答",byUser:"你已回答",byAbove:"上级代理已回答",tokens:"{count} tokens",unanswered:"未获回答",declined:"你已跳过",cutOff:"已不再等待",options:"选项",fallback:"默认做法",put:"转问",answer:"回答",reason:"原因",toParent:"向父代理汇报",send:"发送消息",ask:"询问父代理",reply:"回答",passUp:"向上转问",check:"查看",wait:"等待",task:"任务",cancel:"取消",running:"运行中…",input:"输入",output:"输出",inspect:"检查"};function rt(e){me(e,t=>{t.addWords({en:Oe,zh:Re}),t.addStyles(Se),t.drawNode(k,ke),t.drawNode(w,he),t.drawCommand("subagents",Ne);for(let n of K)t.drawTool(n,Ce)})}
}catch(error){console.error("dsh-subagent-channel:",error);return{apply(){}}}return module.exports}})

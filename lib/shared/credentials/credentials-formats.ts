/** A likely one has a form that things other than secrets have too, or is often harmless. */
type Format = [kind: string, format: RegExp, certainty?: 'likely'];

/**
 * Each matches the secret alone, has no group that captures, and starts as `TOKEN_START` says.
 * Every repeat is bounded, and a long one either cannot fail or stops at a character
 * of its own prefix, which keeps the search linear.
 */
// prettier-ignore
export const TOKENS: Format[] = [
  // Clouds and hosting
  ['AWS access key', /A(?:KIA|SIA|BIA|CCA)[A-Z0-9]{16}/],
  ['AWS Bedrock key', /(?:ABSK|bedrock-api-key-)[A-Za-z0-9+/]{80,4000}={0,2}/],
  ['Alibaba Cloud key', /LTAI[A-Za-z0-9]{16,22}/],
  ['Azure AD client secret', /[\w~.-]{3}\dQ~[\w~.-]{31,34}/],
  ['Azure DevOps token', /[A-Za-z0-9]{52}JQQJ99[A-Za-z0-9]{18}AZDO[A-Za-z0-9]{4}/],
  ['Cloudflare token', /cf(?:k|ut|at)_[A-Za-z0-9]{48}/],
  ['Cloudflare origin CA key', /v1\.0-[a-f0-9]{24}-[a-f0-9]{146}/],
  ['DigitalOcean token', /do[opr]_v1_[a-f0-9]{64}/],
  ['Fly.io token', /fo1_[\w-]{43}|fm(?:1[ar]|2)_[A-Za-z0-9+/]{100,4000}={0,2}/],
  ['Google API key', /AIza[\w-]{35}/],
  ['Google OAuth secret', /GOCSPX-[\w-]{28}/],
  ['Google access token', /ya29\.(?:c\.)?[\w-]{60,2060}/],
  ['Google refresh token', /1\/\/0[\w-]{90,200}/],
  ['Heroku key', /HRKU-[\w-]{36,80}/],
  ['Netlify token', /nf[pcoub]_[A-Za-z0-9]{36}/],
  ['OpenShift token', /sha256~[\w-]{43}/],
  ['Scalingo token', /tk-us-[\w-]{48}/],
  ['SettleMint token', /sm_[aps]at_[A-Za-z0-9]{16}/],
  ['Tailscale key', /tskey-[a-z]{3,8}-[A-Za-z0-9]{8,20}-[A-Za-z0-9]{20,64}/],
  ['Yandex Cloud key', /AQVN[\w-]{35,38}/],

  // Code, builds and packages
  ['Artifactory token', /AKCp[A-Za-z0-9]{69}|cmVmdGtu[A-Za-z0-9]{56}/],
  ['Atlassian token', /AT[AC]TT3[\w=-]{150,250}|ATBB[A-Za-z0-9]{32}/],
  ['Buildkite token', /bkua_[a-f0-9]{40}/],
  ['CircleCI token', /CCIP(?:AT|RJ)_[A-Za-z0-9]{20,24}_[a-f0-9]{40}/],
  ['Clojars token', /CLOJARS_[a-z0-9]{60}/],
  ['Docker Hub token', /dckr_[po]at_[\w-]{27,36}/],
  ['GitHub token', /gh[pousr]_[A-Za-z0-9]{36,251}|github_pat_\w{82}/],
  ['GitLab token', /(?:gl(?:pat|dt|rt|ptt|cbt|oas|ft|ffct|imt|agent|soat)-|GR1348941)[\w-]{20,320}(?:\.(?:\w{2}\.)?\w{9})?/],
  ['Harness key', /[ps]at\.[\w-]{22}\.[A-Za-z0-9]{24}\.[A-Za-z0-9]{20}/],
  ['Infracost key', /ico-[A-Za-z0-9]{32}/],
  ['npm token', /npm_[A-Za-z0-9]{36}/],
  ['NuGet key', /oy2[a-z0-9]{43}/],
  ['Octopus Deploy key', /API-[A-Z0-9]{26,32}/, 'likely'],
  ['Postman key', /PMAK-[a-f0-9]{24}-[a-f0-9]{34}/],
  ['Pulumi token', /pul-[a-f0-9]{40}/],
  ['PyPI token', /pypi-AgE[\w-]{50,1050}/],
  ['RubyGems key', /rubygems_[a-f0-9]{48}/],
  ['SonarQube token', /sq[apu]_[a-f0-9]{40}/],
  ['Sourcegraph token', /sgp_(?:[a-fA-F0-9]{16}_|local_)?[a-fA-F0-9]{40}/],
  ['Terraform Cloud token', /[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{60,90}/],

  // Secret stores and sign-in
  ['1Password secret key', /A3-[A-Z0-9]{6}-[A-Z0-9]{6}-?[A-Z0-9]{5}(?:-[A-Z0-9]{5}){3}/],
  ['1Password token', /ops_ey[\w+/-]{100,4000}={0,2}/],
  ['age secret key', /AGE-SECRET-KEY-1[A-Z0-9]{58}/],
  ['Authress key', /sc_\w{5,30}\.\w{4,6}\.acc[_-][\w-]{10,32}\.[\w+/=-]{30,120}/],
  ['Doppler token', /dp\.(?:pt|ct|sa|scim|audit|st(?:\.[\w-]{2,35})?)\.[A-Za-z0-9]{40,44}/],
  ['Vault token', /hv[sbr]\.[\w-]{24,524}/],
  ['Vault token', /[sb]\.[A-Za-z0-9]{24}/, 'likely'],
  ['Pastewell API token', /pastewell_(?:[\w-]{43}|[A-Za-z0-9]{22})/],
  ['JSON Web Token', /(?<![_-])eyJ[\w-]{14,1500}(?:\.\.?[\w-]{10,16000}){1,4}/, 'likely'],

  // Data and monitoring
  ['ClickHouse Cloud key', /4b1d[A-Za-z0-9]{38}(?<![a-f0-9]{20})/, 'likely'],
  ['Databricks token', /dapi[a-f0-9]{32}(?:-\d)?/],
  ['Dynatrace token', /dt0[cs]\d\d\.[A-Za-z0-9]{24}\.[A-Za-z0-9]{64}/],
  ['Grafana token', /glsa_[A-Za-z0-9]{32}_[a-fA-F0-9]{8}|(?:glc_|eyJrIjoi)[A-Za-z0-9+/]{32,400}={0,2}/],
  ['MaxMind key', /[A-Za-z0-9]{6}_[A-Za-z0-9]{29}_mmk/],
  ['New Relic key', /NRAK-[A-Z0-9]{27}|NRI[IQ]-[\w-]{32}|[a-f0-9]{32}FFFFNRAL/],
  ['PlanetScale token', /pscale_(?:tkn|pw|oauth)_[\w.=-]{32,64}/],
  ['Prefect key', /pn[ub]_[A-Za-z0-9]{36}/],
  ['Sentry token', /sntry[ua]_[a-f0-9]{64}|sntrys_eyJ[A-Za-z0-9+/=]{20,400}_[A-Za-z0-9+/]{43}/],
  ['Supabase key', /sbp_[a-f0-9]{40}|sb_secret_[\w-]{31}/],

  // Chat and mail
  ['Brevo key', /x(?:key|smtp)sib-[a-f0-9]{64}-[A-Za-z0-9]{16}/],
  ['Discord bot token', /[MNO][DTjz][A-Za-z0-9]{22,25}\.[\w-]{6}\.[\w-]{27,40}/],
  ['Discord webhook', /(?<=discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/)[\w-]{60,80}/],
  ['Facebook token', /(?<![+/])EAA[A-Za-z0-9]{100,500}|\d{15,16}\|[\w-]{27,32}/, 'likely'],
  ['Mailchimp key', /[a-f0-9]{32}-us\d{1,2}/],
  ['Mailgun key', /(?<![_/-])key-[a-f0-9]{32}|[a-f0-9]{32}-[a-f0-9]{8}-[a-f0-9]{8}/, 'likely'],
  ['SendGrid key', /SG\.[\w-]{22}\.[\w-]{43}/],
  ['Slack token', /x(?:oxe\.x)?(?:ox[abeoprs]|app)-\d[A-Za-z0-9-]{24,274}/],
  ['Slack webhook', /(?<=hooks\.slack\.com\/(?:services|workflows|triggers)\/)T\w{8,12}\/(?:\w{8,20}\/){1,2}[A-Za-z0-9]{24,32}/],
  ['Teams webhook', /(?<=\/IncomingWebhook\/)[a-z0-9]{32}\/[a-z0-9-]{36}(?:\/[\w-]{40,60})?/],
  ['Telegram bot token', /\d{7,12}:AA[\w-]{32,33}/],
  ['Twilio key', /SK[a-fA-F0-9]{32}/],

  // Payments and shops
  ['Duffel token', /duffel_live_[\w-]{43}/],
  ['EasyPost key', /EZAK[A-Za-z0-9]{54}/],
  ['Flutterwave key', /FLWSECK-[a-f0-9]{32}(?:-[a-z0-9]{8,16})?-X/],
  ['Shippo token', /shippo_live_[a-fA-F0-9]{40}/],
  ['Shopify token', /shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,64}/],
  ['Square token', /sq0(?:atp|csp)-[\w-]{22,43}/],
  ['Square token', /(?<![+/_-])EAAA[\w-]{60}(?![+/=_-])/, 'likely'],
  ['Stripe key', /[sr]k_live_[A-Za-z0-9]{24,247}/],
  ['Webhook signing secret', /whsec_[A-Za-z0-9+/]{32,88}/],

  // Models
  ['Anthropic API key', /sk-ant-[a-z]{3,5}\d\d-[\w-]{80,200}/],
  ['Groq API key', /gsk_[A-Za-z0-9]{52}/],
  ['Hugging Face token', /(?:hf|api_org)_[A-Za-z0-9]{34}/],
  ['OpenAI API key', /sk-(?:proj|svcacct|admin)-[\w-]{40,260}|sk-[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20}/],
  ['OpenRouter key', /sk-or-v1-[a-f0-9]{64}/],
  ['Perplexity key', /pplx-[A-Za-z0-9]{48}/],
  ['Replicate token', /r8_[A-Za-z0-9]{37}/],
  ['xAI key', /xai-[A-Za-z0-9]{80}/],

  // Work tools
  ['42 client secret', /s-s4t2(?:ud|af)-[a-f0-9]{64}/],
  ['Adobe client secret', /p8e-[\w-]{32}/],
  ['Airtable token', /pat[A-Za-z0-9]{14}\.[a-f0-9]{64}/],
  ['Contentful token', /CFPAT-[\w-]{43}/],
  ['Dropbox token', /sl\.(?:u\.)?[\w-]{130,2000}/],
  ['Figma token', /figd_[\w-]{40}/],
  ['Frame.io token', /fio-u-[\w=-]{64}/],
  ['HubSpot token', /pat-(?:na|eu)\d-[a-f0-9-]{36}/],
  ['Linear key', /lin_(?:api|oauth)_\w{32,128}/],
  ['Mapbox secret token', /sk\.eyJ[\w-]{40,400}\.[\w-]{22}/],
  ['Notion token', /ntn_\d{11}[A-Za-z0-9]{35}/],
  ['ReadMe key', /rdme_[a-z0-9]{70}/],
  ['Typeform token', /tfp_\w{40,70}/],
];

/** As a terminal gets it, or as JSON and source spell it. */
export const COLOUR = String.raw`(?:\x1b|\\{1,4}(?:u001b|x1b|033|e))\[[\d;]{0,20}[mK]`;

/** The `n` of an escaped line break, the `D` of `%3D` and the `m` of a colour are not part of a word. */
export const WORD_START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,20}[mK]|/bot)`;

export const TOKEN_CHARACTER = /[\w+/=~.:|-]/;
export const LEAST_TOKEN_CHARS = 20;
/** Every token has one of these, and a long name in code, such as `this.options.timeout`, has none. */
export const TOKEN_CLUE = /\d|[A-Z]{2}|[A-Za-z][_-]|\.[A-Za-z]{24}/;
/** Every token starts so, and little else does. */
export const TOKEN_START = `${TOKEN_CHARACTER.source}{${LEAST_TOKEN_CHARS}}`;

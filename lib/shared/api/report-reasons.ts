export const REPORT_REASON_NAMES = {
  malware: 'Malware',
  phishing: 'Phishing',
  spam: 'Spam',
  secret: 'A leaked password or key',
  'personal-data': 'Personal data',
  copyright: 'Copyright',
  other: 'Something else',
};

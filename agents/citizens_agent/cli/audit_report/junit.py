"""One test case for each conversation, for a CI service to show."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from citizens_agent.cli.audit_report.claims import flag_lines, open_point_lines, title
from citizens_agent.cli.audit_report.findings import Findings
from citizens_agent.support.i18n import Words, printable

_SUITE = "citizens-agent audit"


def junit_xml(words: Words, findings: Findings, strict: bool) -> bytes:
    suites = Element("testsuites")
    suite = SubElement(suites, "testsuite", name=_SUITE)
    for file, audit in findings.audits:
        case = SubElement(suite, "testcase", classname=_SUITE, name=title(file, audit))
        if lines := list(flag_lines(words, audit)):
            kind = audit.kind(audit.flags[0][0])
            SubElement(case, "failure", type=kind, message=lines[0]).text = "\n".join(lines)
        elif strict and (lines := list(open_point_lines(words, audit))):
            SubElement(case, "failure", type="open-point", message=lines[0]).text = "\n".join(lines)
        elif strict and audit.fell_short:
            SubElement(case, "failure", type="unchecked", message=words("cli.audit.fell-short"))
        elif not audit.checked:
            SubElement(case, "skipped", message=words("cli.audit.nothing-checked"))
    for problem in findings.refused:
        case = SubElement(suite, "testcase", classname=_SUITE, name=printable(problem.file))
        SubElement(case, "error", message=words.problem(problem))
    suite.set("tests", str(len(suite)))
    for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
    indent(suites)
    return bytes(tostring(suites, encoding="utf-8", xml_declaration=True)) + b"\n"

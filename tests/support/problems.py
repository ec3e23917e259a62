def problem(response, status):
    """The detail of an RFC 9457 problem that must have this status."""
    assert response.status_code == response.json()["status"] == status
    assert response.headers["Content-Type"] == "application/problem+json"
    return response.json()["detail"]

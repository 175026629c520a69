"""For `streamlit run`, under the same rules of access. `ppi serve` adds the worker and the app's settings."""

import sys

import streamlit as st

from app.access import sign_in_for
from app.web.server import app_arguments
from ppi_core.errors import PPIError

try:
    sign_in = sign_in_for(st.get_option("server.address"))
except PPIError as error:
    sys.exit(f"ppi: {error}")

application = st.App(**app_arguments(sign_in))

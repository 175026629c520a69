"""A figure that is only to be read."""

import plotly.graph_objects as go
import streamlit as st


def chart(figure: go.Figure, key: str, description: str) -> None:
    """Without Plotly's toolbar, which would cover the legend. Screen readers get the description."""
    st.plotly_chart(figure, key=key, config={"displayModeBar": False}, alt=description)

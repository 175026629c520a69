"""How to use the desk, for someone who has not read the manual."""

import streamlit as st


@st.dialog("How to curate", width="medium")
def guide() -> None:
    st.markdown(
        """
        Does the highlighted sentence say that the two coloured proteins interact? Each answer is saved at once.

        | Key | Does |
        |---|---|
        | Y, N, U | Interacts, no interaction, unsure. The next pair follows. |
        | D | Answer with a type, a direction, a method or a note, or mark the statement as negated |
        | X | Answer "no interaction" for every undecided pair in the list beside the text |
        | M | Confirm that all of this sentence's proteins are marked, so that retraining learns from it |
        | J, K, Z | Skip, go back, and undo your last action |

        **To add or resize a protein,** select its words in the text. **To remove or identify one,** or to add an
        interaction that has no pair, click its name.
        """
    )

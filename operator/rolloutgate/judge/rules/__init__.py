"""Step 3: what each object's kind, its pods and the gate's expressions say of it at this moment."""

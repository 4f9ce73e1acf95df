title: "Softmax regression"
author: The lecture_code authors
copyright: "2027"

execute:
  # tools/site runs the chapters itself. "cache" would keep stale outputs after the package changes.
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [dollarmath]

html:
  extra_footer: Text under CC BY 4.0. Code under the MIT licence. MNIST under CC BY-SA 3.0.

# The repository's address and the launch buttons are set by tools/site/buttons.py.
launch_buttons:
  binderhub_url: ""

sphinx:
  recursive_update: true
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, matplotlib.sphinxext.plot_directive]
  local_extensions:
    tools.site: .
  config:
    myst_heading_anchors: 2
    nb_merge_streams: true
    nb_output_stderr: error
    nb_render_markdown_format: myst
    copybutton_exclude: .linenos, .gp, .go
    napoleon_use_param: false
    autodoc_typehints: none
    autodoc_member_order: bysource
    toc_object_entries_show_parents: hide
    add_function_parentheses: false
    plot_formats: [png]
    plot_html_show_formats: false
    plot_html_show_source_link: false
    html_theme_options:
      # Without this the phone menu is dead and there are two search bars.
      navbar_persistent: []
      # A swipe or an arrow key belongs to the live figures.
      navigation_with_keys: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark

/// The page's script and style sheet, from the files in `Page/`.
enum PageFiles {
  /// The modules as one, so that a snapshot can be a single file without a build step.
  ///
  /// So each `import` must be on one line, and no two modules may declare the same name. A module comes after those whose
  /// constants it uses while it loads.
  static let script: String = {
    let modules = [
      PackageResources.dom_js, PackageResources.state_js, PackageResources.host_js, PackageResources.sources_js,
      PackageResources.dialogs_js, PackageResources.drafts_js, PackageResources.actions_js, PackageResources.picker_js,
      PackageResources.virtual_list_js, PackageResources.card_js, PackageResources.drag_js,
      PackageResources.selection_js, PackageResources.view_board_js, PackageResources.view_list_js,
      PackageResources.view_inbox_js, PackageResources.charts_js, PackageResources.view_plan_js,
      PackageResources.view_settings_js, PackageResources.task_fields_js, PackageResources.task_texts_js,
      PackageResources.view_task_js, PackageResources.add_form_js, PackageResources.shell_js, PackageResources.keys_js,
      PackageResources.main_js,
    ]
    let lines = modules.flatMap { String(decoding: $0, as: UTF8.self).split(separator: "\n") }
    return lines.filter { !$0.hasPrefix("import ") }.map { $0.trimmingPrefix("export ") }.joined(separator: "\n")
  }()

  static let style = String(
    decoding: PackageResources.base_css + PackageResources.views_css + PackageResources.task_css, as: UTF8.self)
}
